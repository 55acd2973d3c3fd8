// node clients.js URL TABLES MATCHES: plays whole matches over WebSockets, and prints the moves made.
const { io } = require("socket.io-client");
const { game, MOVES } = require("./game");

const [url, tables, matches] = process.argv.slice(2);
const STEPS = ["spoil gemmed-bauble", "play alchemist spires", "take potion", "reveal wax-seal"];

async function post(path, body) {
  const answer = await fetch(`${url}/games/${game.name}/${path}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  return answer.json();
}

const next = (socket, event) => new Promise((resolve) => socket.once(event, (...all) => resolve(all)));

async function sit(matchID, playerID) {
  const seat = await post(`${matchID}/join`, { playerID, playerName: playerID });
  const socket = io(`${url}/${game.name}`, { transports: ["websocket"], forceNew: true });
  socket.emit("sync", matchID, playerID, seat.playerCredentials, 2);
  await next(socket, "sync");
  return { socket, playerID, credentials: seat.playerCredentials };
}

async function playMatch() {
  const { matchID } = await post("create", { numPlayers: 2 });
  const seats = [await sit(matchID, "0"), await sit(matchID, "1")];
  for (let move = 0; move < MOVES; move++) {
    const { socket, playerID, credentials } = seats[move % 2];
    const action = { type: "MAKE_MOVE", payload: { type: "play", args: [STEPS], playerID, credentials } };
    socket.emit("update", action, move, matchID, playerID);
    const updates = await Promise.all(seats.map((seat) => next(seat.socket, "update")));
    if (updates[0][1]._stateID !== move + 1) throw new Error("the move did not land");
  }
  seats.forEach((seat) => seat.socket.close());
}

async function playTable() {
  for (let match = 0; match < matches; match++) await playMatch();
}

setTimeout(() => process.exit(1), 600_000).unref();
Promise.all(Array.from({ length: tables }, playTable)).then(() => console.log(tables * matches * MOVES));
