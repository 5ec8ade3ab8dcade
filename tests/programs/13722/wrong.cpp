// Wrong: the turned S piece is entered as its mirror image.
// Fails on about one in 300 uniformly random cases with N and H up to 9.
#include <algorithm>
#include <array>
#include <cstdio>
#include <set>
#include <vector>
using namespace std;

// For each column of a turned piece: its lowest row, and the row above its highest.
using Shape = vector<pair<int, int>>;
const vector<Shape> SHAPES[4] = {
    {{{0, 4}}, {{0, 1}, {0, 1}, {0, 1}, {0, 1}}},
    {{{0, 2}, {0, 2}}},
    {{{1, 2}, {0, 3}, {1, 2}}},
    {{{0, 1}, {0, 2}, {1, 2}}, {{0, 2}, {1, 3}}},
};
int n, h, terms[20];
set<array<int, 6>> seen;

// How many terms can be played in all. A state is five heights and the number played.
int reach(const array<int, 6>& state) {
    int best = state[5];
    if (best == n || !seen.insert(state).second) return best;
    for (const Shape& shape : SHAPES[terms[state[5]] - 1])
        for (size_t x = 0; x + shape.size() <= 5 && best < n; x++) {
            auto next = state;
            int y = 0;
            for (size_t c = 0; c < shape.size(); c++) y = max(y, state[x + c] - shape[c].first);
            for (size_t c = 0; c < shape.size(); c++) next[x + c] = y + shape[c].second;
            next[5]++;
            if (*max_element(next.begin(), next.begin() + 5) <= h) best = max(best, reach(next));
        }
    return best;
}

int main() {
    int cases;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases-- && scanf("%d %d", &n, &h) == 2) {
        for (int i = 0; i < n; i++)
            if (scanf("%d", terms + i) != 1) return 1;
        seen.clear();
        int played = reach({});
        if (played == n) puts("Win");
        else printf("Lose at %d\n", played + 1);
    }
}
