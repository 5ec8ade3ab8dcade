# Print the fewest steps from the top left to the bottom right over '.', or -1.
h w: 1..500
g[h][w]: [.#], g[1][1] = '.', g[h][w] = '.'
