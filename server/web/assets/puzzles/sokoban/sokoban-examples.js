// The levels that the playground offers first.

const LEVELS = [
  {
    title: "The loading bay",
    text: `
  #######
###     ###
#   $# $  #
# #. . .# #
# $ #@#   #
#    .$   #
####   ####
   #####`,
  },
  {
    title: "One box",
    text: `
#######
#.    #
####$ #
#   @ #
#######`,
  },
  {
    title: "A long search",
    text: `
#############
#   #   #   #
# $   $   $ #
#  # ... #  #
## $ ... $ ##
#  # ... #  #
# $ $   $ $ #
#   # @ #   #
#############`,
  },
  {
    title: "Unsolvable",
    text: `
########
#   #  #
# $$ . #
# $$ . #
# @ .. #
########`,
  },
].map(({ title, text }) => ({ title, text: text.slice(1) }));

/** @type {import("../descriptor.js").Example[]} */
export const EXAMPLES = [
  ...LEVELS,
  { title: "All these, as a collection", text: LEVELS.map(({ title, text }) => `; ${title}\n${text}\n`).join("\n") },
];
