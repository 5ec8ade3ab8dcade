// Wrong: remembers answers by an 18-bit hash of the board, and never compares the boards.
// Fails on about one in 8,000 uniformly random cases, in inputs of 100.
#include <iostream>
#include <map>
#include <string>
#include <vector>
using namespace std;

bool whiteWins(const vector<string>& rows) {
    int n = rows.size(), ups = 0, nim = 0;
    for (size_t c = 0; c < rows[0].size(); c++) {
        int b = 0, w = n - 1;
        while (rows[b][c] != 'B') b++;
        while (rows[w][c] != 'W') w--;
        int gap = w - b - 1;
        if (b == 0 && w == n - 1) {
            if (gap < 3) nim ^= gap;
        } else if (gap > 0) {
            nim ^= gap % 2;
            if (w == n - 1) ups += gap - 1;
            if (b == 0) ups -= gap - 1;
        }
    }
    if (ups == 0) return nim != 0;
    return ups == -1 ? nim == 1 : ups > 0;
}

int main() {
    ios::sync_with_stdio(false);
    map<unsigned, bool> known;
    int cases, n, m;
    cin >> cases;
    while (cases-- && cin >> n >> m) {
        vector<string> rows(n);
        for (auto& row : rows) cin >> row;
        unsigned hash = n * 32 + m;
        for (auto& row : rows)
            for (char square : row) hash = (hash * 131 + square) % 262139;
        if (!known.count(hash)) known[hash] = whiteWins(rows);
        cout << (known[hash] ? "White" : "Black") << " wins" << endl;
    }
}
