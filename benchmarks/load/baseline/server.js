// boardgame.io with its defaults: one process, matches in memory.
const { Server, Origins } = require("boardgame.io/server");
const { game } = require("./game");

const server = Server({ games: [game], origins: [Origins.LOCALHOST] });
server.run({ port: { port: 0, host: "127.0.0.1" } }).then(({ appServer }) => {
  console.log(`http://127.0.0.1:${appServer.address().port}`);
});
