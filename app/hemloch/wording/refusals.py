"""Why a request was refused."""

from typing import Final

from hemloch.model.refusal import Refusal, RefusalKey
from hemloch.text import quoted
from hemloch.wording.endings import closing_text
from hemloch.wording.language import N_, Formatters, _, join_list, translate
from hemloch.wording.mistakes import any_of, mistakes_text, unknown_district
from hemloch.wording.steps import duty_text, fault_text

REFUSALS: Final[dict[RefusalKey, str]] = {
    "no-token": N_("Only a seated player can do that."),
    "unknown-token": N_("That token is not known here."),
    "not-seated": N_("You do not hold a seat in this match."),
    "no-such-match": N_("There is no match at this address."),
    "damaged": N_("This match's log is damaged, so it cannot be shown or played."),
    "damaged/closed": N_(
        "This match's log is damaged, so it cannot be shown or played. It was closed: {closing}"
    ),
    "not-in-play/waiting": N_("The match has not begun: blue's seat is still free."),
    "not-in-play/finished": N_("The match is over."),
    "not-in-play/closed": N_("The match has been closed."),
    "stale": N_("The match has moved on since that position."),
    "stale/page": N_("The match has moved on since that page. This is the board now."),
    "not-your-turn": N_("It is not your turn."),
    "illegal-step": "{fault}",
    "illegal-step/too-many": N_("A move has at most {most} steps."),
    "illegal-step/guided": N_("That is not a position of the guided Night. {fault}"),
    "unfinished": N_("The move is not finished: you must still {duty}."),
    "bad-option": N_('"{option}" must be one of {choices}.'),
    "bad-option/backs": N_("The match cannot be set up: {district}"),
    "bad-option/idle": N_('"idle" must be a time such as 90s, 10m, 2h or 7d.'),
    "bad-option/clock": N_(
        "A clock has {least} to {most} seconds and an increment of up to {increment}; "
        "or else only days, which is one of {choices}."
    ),
    "bad-cards": N_("The card set is not valid: {mistakes}"),
    "bad-cards/unknown": N_("This server has no card set {id}; use {known}."),
    "bad-cards/misspelt": N_('This server has no card set {id}; did you mean "{guess}"?'),
    "no-such-set": "{refusal}",
    "set-exists": N_("A set with the id {id} is already installed: use --replace, or another id."),
    "set-exists/house": N_("{id} is a house set: give yours another id."),
    "house-set": N_("A house set cannot be removed."),
    "too-long/name": N_("The name is too long: at most {most} characters."),
    "too-long/message": N_("The message is too long: at most {most} characters."),
    "too-long/reason": N_("The reason is too long: at most {most} characters."),
    "too-long/key": N_("An Idempotency-Key has at most {most} characters."),
    "empty/name": N_("The name is empty."),
    "empty/message": N_("The message is empty."),
    "empty/reason": N_("The reason is empty."),
    "key-reused": N_("That Idempotency-Key was used for another request."),
    "no-cookie": N_("Your seat is kept in a cookie: allow cookies and retry."),
    "no-cookie/plain": N_(
        "This page was opened over plain http, and this server’s cookies travel only over https. "
        "Open {url} instead."
    ),
    "wrong-invite": N_("That invite is not for this match."),
    "wrong-invite/challenge": N_("This seat is kept for the player who was challenged."),
    "wrong-link/pass": N_("This link has been used or replaced, or has run out."),
    "wrong-link": N_("This seat link has been used or replaced."),
    "wrong-link/form": N_("The link from this form has been used or replaced."),
    "seat-taken": N_("Somebody has already taken this seat."),
    "seat-taken/cancel": N_("Your rival has already joined."),
    "own-table": N_("This is your own table: send the link on."),
    "own-table/link": N_("This browser already holds the other seat."),
    "own-table/challenge": N_("You cannot challenge yourself."),
    "bad-name": N_("A player’s name cannot have round brackets."),
    "name-taken": N_("That name is taken, or looks like one that is."),
    "bad-password": N_("A password has {least} to {most} characters."),
    "wrong-password": N_("The name or the password is wrong."),
    "wrong-password/own": N_("That is not your password."),
    "wrong-code": N_("The name or the recovery code is wrong."),
    "signed-out": N_("Sign in to do that."),
    "signed-in": N_("This browser is signed in as {name}. Sign out first."),
    "no-such-player": N_("No player has the name {name}."),
    "no-such-player/id": N_("There is no such player."),
    "no-takeback": N_(
        "You have no move to take back: none can be undone once new cards are revealed."
    ),
    "no-takeback/limit": N_("A match allows at most {most} takebacks."),
    "no-abort": N_("Both players have moved, so the match can no longer be aborted."),
    "no-abort/league": N_("A league’s match cannot be aborted."),
    "no-gift": N_("Your rival has no clock to add to."),
    "no-gift/limit": N_("Time can be given at most {most} times in a match."),
    "no-pause": N_("This match has no clock to pause."),
    "no-pause/league": N_("A league’s match cannot be paused."),
    "no-pause/withdrawn": N_("Your rival no longer asks for a pause."),
    "no-vacation": N_("That is more vacation than you have left. Days available: {most}."),
    "no-notes": N_("A match on one screen has no private notes."),
    "too-long/notes": N_("The notes are too long: at most {most} characters."),
    "stale/notes": N_("These notes were changed elsewhere meanwhile, so yours are not saved."),
    "not-silent": N_(
        "A match with no clock can be ended like this once you have waited {days} days for a move."
    ),
    "no-offer": N_("Your rival is no longer asking for a takeback."),
    "no-offer/challenge": N_("This match has no challenge for you to decline."),
    "not-finished": N_("A rematch can follow only a finished match."),
    "not-finished/review": N_("A match can be reviewed once it is over."),
    "no-chat": N_("Only the two players of a match with a friend can chat."),
    "chat-full": N_("This match's chat is full: at most {most} lines."),
    "still-running": N_("The record is available once the match is over."),
    "still-running/replay": N_("The replay is available once the match is over."),
    "no-such-replay": N_("This replay's address is incomplete or damaged."),
    "no-such-position": N_("This replay has positions 0 to {last}."),
    "illegal-step/line": N_("This line cannot be played: see its step {number}. {fault}"),
    "illegal-step/long-line": N_("A line has at most {most} steps."),
    "illegal-step/past-chance": N_("While the match runs, a line ends where new cards come."),
    "still-running/line": N_(
        "While the match runs, only a player on their own screen tries lines."
    ),
    "no-hints/running": N_("The computer studies a match once it is over."),
    "match-over": N_("The match is over at this position: step back first."),
    "no-such-move": N_("This match has no move with that number."),
    "no-such-move/show": N_("A move is shown as before, played or better."),
    "by-hand": N_(
        "This set has cards that are carried out by hand. The computer cannot know what they do, "
        "so it cannot play, review or test the set. Play it with a friend."
    ),
    "no-hints": N_("There are no hints in a match between two people."),
    "no-such-mistake": N_("The review of this match has no mistake at that position."),
    "no-such-puzzle": N_("The puzzles are numbered from 1 to {last}."),
    "illegal-step/puzzle": N_("That is not a position of this puzzle. {fault}"),
    "unfinished/puzzle": N_("That is not a position of this puzzle. Its last move is unfinished."),
    "coach-busy": N_("The coach cannot answer just now. Ask again in a moment."),
    "no-computer": N_(
        "The computer cannot run on this server just now, so it cannot play, give hints, review"
        " a match, answer a puzzle or test cards."
    ),
    "no-such-companion": N_("There is no companion at this address."),
    "no-such-action": N_("This companion has no such action."),
    "damaged/companion": N_("This companion’s log is damaged, so it cannot be shown."),
    "closed": N_("This companion was closed: {closing}"),
    "log-full": N_("This companion’s log is full, at {most} entries. Start a new one."),
    "wrong-admin-token": N_("That is not the admin token."),
    "no-such-seat": N_("Nobody holds such a seat in this match: choose {seats}."),
    "no-such-seat/none": N_("Nobody holds such a seat in this match."),
    "no-such-line": N_("This match's chat has no such line."),
    "no-record": N_("This match’s log is damaged, so it has no record. Export its log instead."),
    "no-record/companion": N_("This is a companion, so it has no record. Export its log instead."),
    "bad-subscription": N_(
        "A subscription needs an https address of at most {most} characters, and a browser’s keys."
    ),
    "bad-subscription/host": N_(
        "This server does not post to your browser’s push service, {host}."
    ),
    "bad-subscription/contact": N_(
        "Apple’s push service needs a real contact: set HEMLOCH_PUSH_CONTACT on the server."
    ),
    "no-webhooks": N_("This server sends no alerts to ntfy, Discord or Slack."),
    "no-such-webhook": N_("You have saved no address for alerts."),
    "bad-webhook": N_("That is not the address of a topic or a webhook. Paste the whole of it."),
    "bad-webhook/long": N_("An address for alerts has at most {most} characters."),
    "bad-webhook/host": N_("This server does not post to {host}, only to: {choices}."),
    "bad-webhook/ntfy": N_(
        "An ntfy topic has 1 to 64 characters: letters from A to Z, digits, - and _, with no"
        " spaces. It cannot be one of ntfy’s own pages, such as app or docs."
    ),
    "bad-webhook/discord": N_(
        "That is not a Discord webhook. Copy the webhook’s URL, which begins with"
        " https://discord.com/api/webhooks/ and has two more parts."
    ),
    "bad-webhook/slack": N_(
        "That is not an incoming webhook of Slack. Copy the webhook’s URL, which begins with"
        " https://hooks.slack.com/services/ and has three more parts."
    ),
    "stale/push-key": N_("That subscription was made with another server’s key."),
    "stale/subscription": N_("The browser’s push service has ended that subscription."),
    "signed-out/named": N_("Sign in as a named player to do that."),
    "bad-rated/mode": N_("Only a match between two people, each at their own screen, is rated."),
    "bad-rated/guest": N_("A rated match needs a named player: sign in, or take a name."),
    "bad-rated/clock": N_("A rated match needs a clock."),
    "bad-rated/cards": N_("A rated match needs a card set that comes with Hemloch."),
    "no-name": N_("This match is rated, so only a named player can join it."),
    "bad-rated/bot": N_("A match between a person and a bot cannot be rated."),
    "bad-rated/bot-table": N_("A bot’s public table cannot be rated. Challenge another bot."),
    "no-bots": N_("Quick pairing is for people. A bot plays by challenge."),
    "no-bots/league": N_("A bot can join only a casual league, and only before it starts."),
    "bot-gone": N_("That bot is no longer connected."),
    "no-offer/answer": N_("Your rival is no longer asking for that."),
    "no-takeback/rated": N_("A rated match has no takebacks."),
    "no-such-player/name": N_("No player has the name {name}."),
    "blocked": N_("You and this player cannot play each other."),
    "blocked/muted": N_(
        "You have blocked this player. Unblock them under Account to read their chat."
    ),
    "stale/report": N_("This match has a report that you had not seen. Nothing was deleted."),
    "own-block": N_("You cannot block yourself."),
    "too-many/blocks": N_("You can block at most {most} players. Unblock one first."),
    "too-many/leagues": N_("You can run at most {most} leagues at once."),
    "silenced": N_("The admin has silenced you, so you cannot chat."),
    "suspended": N_("The admin has suspended this player."),
    "no-invitation": N_("On this server, taking a name needs an invitation from its admin."),
    "no-invitation/used": N_("This invitation is used up, has run out or was revoked."),
    "no-such-league": N_("There is no league at this address."),
    "no-such-member": N_("This league has no such player."),
    "no-such-pairing": N_("This league has no such pairing."),
    "no-such-report": N_("There is no such report."),
    "no-report": N_("Only a match against another person can be reported."),
    "not-organiser": N_("Only the league’s organiser can do that."),
    "no-token/admin": N_("That needs the admin token."),
    "not-admin": N_("That needs the admin token."),
    "league-begun": N_("This league has already started."),
    "league-over": N_("This league is over."),
    "league-over/cancelled": N_("This league was cancelled before it started."),
    "league-begun/last-round": N_("This league’s last round has begun, so it is too late to join."),
    "league-begun/format": N_(
        "This league has already started, and only a Swiss takes latecomers."
    ),
    "league-begun/no-round": N_("There is no further round to sit out."),
    "league-waiting": N_("This league has not started yet."),
    "no-name/league": N_("This league is rated, so it needs a name with a password."),
    "withdrawn": N_("You have left this league or were withdrawn, and cannot come back."),
    "blocked/league": N_("You and the organiser cannot play each other, so you cannot join."),
    "name-taken/league": N_(
        "A guest in this league has that name. If it is you, ask the organiser for a link back to "
        "your place. Otherwise add a letter or two."
    ),
    "wrong-link/place": N_(
        "This link has been used, or its place is gone. Ask the organiser for a new one."
    ),
    "signed-in/league": N_(
        "This browser is in the league as {name}. Open the link in another browser."
    ),
    "stale/place": N_("Only a guest who is still in an open league can be given their place back."),
    "not-paced": N_("This league’s rounds begin by themselves."),
    "round-running": N_("This round is still being played."),
    "stale/round": N_("That is not the next round, so nothing was changed."),
    "league-played": N_("A match of this league has been played, so it cannot be deleted."),
    "stale/result": N_("That pairing’s result has changed meanwhile, so nothing was awarded."),
    "played-on": N_("The knockout has gone on from that result, so it stands."),
    "played-on/replay": N_("That match is being played again, or has been. Award the second one."),
    "league-over/draw": N_("The league is over, so a drawn match could not be played again."),
    "league-begun/knockout": N_("A knockout round cannot be sat out."),
    "bad-option/final": N_("Only a round robin or a Swiss can be given a final."),
    "league-full": N_("This league is full, with {most} players."),
    "too-few": N_("A league needs at least {least} players to start."),
    "wrong-invite/league": N_("That invite is not for this league."),
    "bad-option/number": N_('"{option}" must be a whole number from {least} to {most}.'),
    "no-such-set/kept": N_(
        "There is no card set at this address. It may have been deleted, or its link withdrawn."
    ),
    "by-hand/other": N_(
        "The set that you chose has cards that are carried out by hand, so the computer cannot "
        "play it. Choose another to compare with."
    ),
    "no-such-set/version": N_("That version is no longer kept."),
    "bad-cards/version": N_("That version has mistakes, so it cannot be played."),
    "no-such-set/link": N_("That is not the link of a card set on this server."),
    "no-such-part": N_("A card set has no such card."),
    "not-your-set": N_("Only its owner can change this set. Sign in, or make a copy of your own."),
    "bad-cards/kept": N_("The set {name} has mistakes, so it cannot be played yet."),
    "too-many/sets": N_("You can keep at most {most} card sets. Delete one first."),
    "too-long/field": N_("A field of a card holds at most {most} characters."),
    "too-long/set": N_("A card set holds at most {most} KB."),
    "no-cookie/sets": N_("Your sets are found by a cookie: allow cookies and retry."),
    "stale/seat-back": N_("That seat needs no link now: its player is back, or the match is over."),
    "not-admin/seat-back": N_("Only the host can give a seat back, at the server’s own computer."),
    "stale/site": N_(
        "This text was changed elsewhere while you typed. Save again to replace it with yours."
    ),
    "too-long/site": N_("The text is too long: at most {most} characters."),
    "not-found/backup": N_("This server has no such backup. Old ones are removed."),
    "stale/set": N_("The set has changed since that page. Have another look."),
    "rate-limited": N_("Too many {rate}. Try again in {retry_after} s."),
    "too-many-streams": N_("Too many live pages from your address: at most {most}."),
    "malformed": N_("The body is not valid: {cause}."),
    "malformed/mistakes": N_("The body is not valid: {mistakes}"),
    "malformed/field": N_('"{field}" cannot be read.'),
    "malformed/number": N_('"{field}" must be a whole number, like 12.'),
    "malformed/choice": N_('"{field}" must be one of {choices}.'),
    "malformed/missing": N_('"{field}" is missing. Go back, reload the page and try again.'),
    "malformed/before": N_('"before" must be a place that an earlier page linked to.'),
    "too-deep": N_("The body is nested more than {most} levels deep."),
    "too-large": N_("The request is too large: at most {most} KB."),
    "too-large/picks": N_("At most {most} picks can be asked for ahead."),
    "too-large/address": N_("The address is too long."),
    "cross-site": N_("That form was sent from another site."),
    "cross-site/host": N_(
        "That form was sent from another site, {origin}, to {host}. If the two are one site behind "
        "a proxy, set HEMLOCH_PUBLIC_URL on the server, or have the proxy pass on the Host header."
    ),
    "not-found": N_("There is nothing at this address."),
    "method-not-allowed": N_("That method is not allowed here."),
    "bad-request": "{cause}",
    "disconnected": N_("The request was cut short."),
    "unavailable": N_(
        "The server cannot reach its database just now. Nothing is lost: try again in a moment."
    ),
    "fault": N_("Something went wrong on the server. No move is lost."),
}
_RATES: Final = {
    "matches": N_("new matches"),
    "chat": N_("messages"),
    "hints": N_("hints"),
    "puzzle-moves": N_("puzzle moves"),
    "reviews": N_("new reviews"),
    "actions": N_("companion actions"),
    "sign-ins": N_("sign-in attempts"),
    "players": N_("new players"),
    "challenges": N_("challenges"),
    "leagues": N_("new leagues"),
    "seeks": N_("searches for a rival"),
    "reports": N_("reports"),
    "vacations": N_("changes to a vacation"),
    "notes": N_("changes to notes"),
    "downloads": N_("downloads"),
    "subscriptions": N_("subscriptions"),
    "tests": N_("test alerts"),
    "sets": N_("new card sets"),
    "edits": N_("changes to cards"),
    "trials": N_("balance reports"),
    "tokens": N_("unknown tokens"),
    "requests": N_("requests at once"),
}
_FORMATTERS: Final[Formatters] = {
    "fault": fault_text,
    "duty": duty_text,
    "closing": closing_text,
    "choices": ", ".join,
    "district": lambda unknown: unknown_district(*unknown),
    "mistakes": lambda mistakes: mistakes_text(mistakes[:1])[0],
    "refusal": lambda inner: refusal_text(inner),
    "id": quoted,
    "name": quoted,
    "known": any_of,
    "seats": lambda seats: join_list(seats, "or"),
    "rate": lambda rate: _(_RATES[rate]),
}


def refusal_text(refusal: Refusal) -> str:
    return translate(REFUSALS[refusal.why], refusal.details, _FORMATTERS)
