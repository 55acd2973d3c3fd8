"""Each measurement starts its own server on loopback, and stops by itself."""

import argparse
import asyncio
import resource

from benchmarks.load import (
    backups,
    classroom,
    clocks,
    club,
    computer_moves,
    costly_requests,
    deletion,
    fairness,
    frozen_server,
    idle,
    latency,
    leagues,
    memory,
    pairing,
    progress,
    projector,
    scale,
    throughput,
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("--database", help="a scratch Postgres URL, in place of a new SQLite file")
    kinds = parser.add_subparsers(dest="kind", required=True)
    kind = kinds.add_parser("throughput", help=throughput.__doc__)
    kind.add_argument("paths", nargs="*", default=["page", "confirm", "json", "boardgame.io"])
    kind.add_argument("--rounds", type=int, default=3)
    kind = kinds.add_parser("latency", help=latency.__doc__)
    kind.add_argument("--matches", type=int, default=1000)
    kind.add_argument("--bots", type=int, default=0, help="further matches against the computer")
    kind.add_argument("--pages", action="store_true", help="play as browsers, not by the API")
    kind.add_argument("--seconds", type=int, default=60)
    kind = kinds.add_parser("thinking", help=computer_moves.__doc__)
    kind.add_argument("--matches", type=int, default=50)
    kind.add_argument("--seconds", type=int, default=60)
    kinds.add_parser("idle", help=idle.__doc__).add_argument("--streams", type=int, default=10_000)
    kind = kinds.add_parser("classroom", help=classroom.__doc__)
    kind.add_argument("--seconds", type=float, default=30)
    kind = kinds.add_parser("fairness", help=fairness.__doc__)
    kind.add_argument(
        "loads", nargs="*", help=f"any of {', '.join(costly_requests.LOADS)}; else all"
    )
    kind.add_argument("--seconds", type=float, default=5)
    kinds.add_parser("clocks", help=clocks.__doc__)
    kinds.add_parser("frozen", help=frozen_server.__doc__)
    kinds.add_parser("scale", help=scale.__doc__)
    kinds.add_parser("club", help=club.__doc__)
    kinds.add_parser("memory", help=memory.__doc__).add_argument(
        "--matches", type=int, default=3000
    )
    kind = kinds.add_parser("restoring", help=backups.restoring.__doc__)
    kind.add_argument("--matches", type=int, default=30_000)
    kind = kinds.add_parser("backing-up", help=backups.backing_up.__doc__)
    kind.add_argument("--matches", type=int, default=30_000)
    kind = kinds.add_parser("pairing", help=pairing.__doc__)
    kind.add_argument("--seekers", type=int, default=1000)
    kind.add_argument("--within", type=float, default=0, help="the seconds over which they tap")
    kind.add_argument("--servers", type=int, default=1, help="more than one needs --database")
    kind = kinds.add_parser("deletion", help=deletion.__doc__)
    kind.add_argument("--matches", type=int, default=5000)
    kind = kinds.add_parser("progress", help=progress.__doc__)
    kind.add_argument("--matches", type=int, default=2000)
    kind = kinds.add_parser("league", help=leagues.watched.__doc__)
    kind.add_argument("--watchers", type=int, default=200)
    kind.add_argument("--rounds", type=int, default=60, help="those played beforehand; up to 61")
    kind = kinds.add_parser("projector", help=projector.__doc__)
    kind.add_argument("--watchers", type=int, default=200)
    kind.add_argument("--seconds", type=float, default=12, help="of each of six spells")
    kind = kinds.add_parser("idle-leagues", help=leagues.growth.__doc__)
    kind.add_argument("--leagues", type=int, default=30)
    kind.add_argument("--seconds", type=int, default=120)
    given = parser.parse_args()

    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65536), most))
    if given.kind == "throughput":
        throughput.run(given.paths, given.rounds, given.database)
    elif given.kind == "latency":
        load = given.matches, given.bots, given.seconds, given.pages
        asyncio.run(latency.measure(*load, given.database))
    elif given.kind == "progress":
        asyncio.run(progress.measure(given.matches))
    elif given.kind == "thinking":
        asyncio.run(computer_moves.measure(given.matches, given.seconds, given.database))
    elif given.kind == "classroom":
        asyncio.run(classroom.measure(given.seconds, given.database))
    elif given.kind == "fairness":
        fairness.run(given.loads, given.seconds, given.database)
    elif given.kind == "idle":
        asyncio.run(idle.measure(given.streams, given.database))
    elif given.kind == "clocks":
        asyncio.run(clocks.cost_of_a_move(given.database))
        asyncio.run(clocks.lateness_of_timeouts())
    elif given.kind == "frozen":
        asyncio.run(frozen_server.measure(given.database))
    elif given.kind == "league":
        asyncio.run(leagues.watched(given.watchers, given.rounds, given.database))
    elif given.kind == "projector":
        asyncio.run(projector.measure(given.watchers, given.seconds, given.database))
    elif given.kind == "idle-leagues":
        asyncio.run(leagues.growth(given.leagues, given.seconds))
    elif given.kind == "club":
        asyncio.run(club.measure())
    elif given.kind == "pairing":
        asyncio.run(pairing.measure(given.seekers, given.within, given.servers, given.database))
    elif given.kind == "memory":
        memory.measure(given.matches, given.database)
    elif given.kind == "deletion":
        asyncio.run(deletion.measure(given.matches))
    elif given.kind == "restoring":
        asyncio.run(backups.restoring(given.matches))
    elif given.kind == "backing-up":
        asyncio.run(backups.backing_up(given.matches))
    else:
        asyncio.run(scale.measure())


if __name__ == "__main__":
    main()
