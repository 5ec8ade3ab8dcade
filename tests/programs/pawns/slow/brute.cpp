// Right but slow: searches the whole game tree, remembering positions.
#include <bits/stdc++.h>
using namespace std;

int n, m;
map<string, bool> known;

// at[c] is White's row in column c, at[m + c] Black's, and the last entry says who moves.
bool moverWins(const string& at) {
    if (auto it = known.find(at); it != known.end()) return it->second;
    bool black = at.back();
    for (int c = 0; c < m; c++) {
        bool home = black ? at[m + c] == 0 : at[c] == n - 1;
        for (int step = 1; step <= 1 + home && step < at[c] - at[m + c]; step++) {
            string next = at;
            if (black) next[m + c] += step;
            else next[c] -= step;
            next.back() = !black;
            if (!moverWins(next)) return known[at] = true;
        }
    }
    return known[at] = false;
}

int main() {
    int cases;
    for (cin >> cases; cases-- && cin >> n >> m; known.clear()) {
        string at(2 * m + 1, 0), row;
        for (int r = 0; r < n && cin >> row; r++)
            for (int c = 0; c < m; c++)
                if (row[c] != '.') at[row[c] == 'W' ? c : m + c] = r;
        cout << (moverWins(at) ? "White wins\n" : "Black wins\n");
    }
}
