// Right, but too slow at full size: a memoised search under a growing budget of rotations.
#include <algorithm>
#include <array>
#include <iostream>
#include <map>
#include <string>
#include <vector>
using namespace std;

const vector<vector<string>> PIECES = {{".#.", "###"}, {"..#", "###"}, {"#..", "###"}};
constexpr int WIDTH = 4, FREE = 999;
using Field = array<unsigned, WIDTH>;
vector<array<vector<unsigned>, 4>> shapes;
vector<int> terms;
map<pair<int, Field>, int> failed;
int n, h, furthest;

int top(unsigned col) { return col ? 32 - __builtin_clz(col) : 0; }

bool wins(int i, Field f, int budget) {
    if (i >= n) return true;
    furthest = max(furthest, i);
    int keep = 1 + count(terms.begin() + i, terms.end(), -1);
    for (auto& col : f)
        while (__builtin_popcount(col) > keep) col &= col - 1;
    int& tried = failed.try_emplace({i, f}, -1).first->second;
    if (tried >= budget) return false;
    if (terms[i] == -2 && wins(i + 2, f, budget)) return true;
    if (terms[i] == -1) {
        for (int c = 0; c < WIDTH; c++) {
            Field g = f;
            g[c] = 0;
            if (wins(i + 1, g, budget)) return true;
        }
        for (int r = 0; r < h; r++) {
            Field g = f;
            for (auto& col : g) col = col % (1u << r) | col >> (r + 1) << r;
            if (wins(i + 1, g, budget)) return true;
        }
    }
    if (terms[i] < 0 && wins(i + 1, f, budget)) return true;
    for (int turns = 0; terms[i] > 0 && turns <= min(3, budget); turns++) {
        auto& shape = shapes[terms[i] - 1][turns];
        int width = shape.size();
        for (int x = 0; x + width <= WIDTH; x++) {
            int y = 0, peak = 0;
            for (int c = 0; c < width; c++) y = max(y, top(f[x + c]) - __builtin_ctz(shape[c]));
            Field g = f;
            for (int c = 0; c < width; c++) peak = max(peak, top(g[x + c] |= shape[c] << y));
            if (peak <= h && wins(i + 1, g, budget == FREE ? FREE : budget - turns)) return true;
        }
    }
    tried = budget;
    return false;
}

int main() {
    for (auto rows : PIECES)
        for (auto& shape : shapes.emplace_back()) {
            vector<string> turned(rows[0].size());
            shape.resize(turned.size());
            for (int y = 0; y < (int)rows.size(); y++)
                for (size_t x = 0; x < turned.size(); x++) {
                    turned[x] += rows[rows.size() - 1 - y][x];
                    if (turned[x].back() == '#') shape[x] |= 1u << y;
                }
            rows = turned;
        }
    int cases;
    cin >> cases;
    while (cases-- && cin >> n >> h) {
        terms.resize(n);
        for (int& term : terms) cin >> term;
        failed.clear();
        furthest = 0;
        if (!wins(0, {}, FREE)) {
            cout << "Lose at " << furthest + 1 << '\n';
            continue;
        }
        int budget = 0;
        while (!wins(0, {}, budget)) budget++;
        cout << "Win, rotation: " << budget << '\n';
    }
}
