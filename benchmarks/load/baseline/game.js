// Two players alternate for as many moves as a Hemloch match has. No rule is checked, and the
// state is about as large as a Hemloch view: a board, and a list of steps that grows.
const MOVES = 54;

const side = () => ({ cards: ["alchemist", "courtesan"], strength: 3, markers: ["a1"] });
const house = () => ({
  cohort: ["alchemist", "courtesan", "darkened", "ghoul"],
  items: ["potion"],
  influence: { markers: 0, items: 0, most_items: 0, cohort: 4, support: 0, agenda: 0, total: 4 },
});

exports.MOVES = MOVES;
exports.game = {
  name: "baseline",
  disableUndo: true,
  setup: () => ({
    steps: [],
    nights: Array.from({ length: 8 }, () => ({ district: "courtyards", markers: 2 })),
    spoils: Array(10).fill("tarnished-mirror"),
    districts: ["courtyards", "boneyard", "alleys", "spires"].map((id) => ({
      id,
      sides: [side(), side()],
    })),
    houses: [house(), house()],
  }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    play: ({ G, ctx, playerID }, steps) => {
      G.steps.push(...steps);
      G.districts[ctx.turn % 4].sides[playerID].strength += 1;
    },
  },
  endIf: ({ G }) => G.steps.length >= 4 * MOVES,
};
