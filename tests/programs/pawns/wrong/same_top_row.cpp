// Wrong: repeats the last answer when the height and the top row are those of the last case.
// Fails on about one in 5,000 uniformly random cases, in inputs of 100.
#include <iostream>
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
    vector<string> last;
    bool wins = false;
    int cases, n, m;
    cin >> cases;
    while (cases-- && cin >> n >> m) {
        vector<string> rows(n);
        for (auto& row : rows) cin >> row;
        if (rows.size() != last.size() || rows[0] != last[0]) wins = whiteWins(rows);
        last = rows;
        cout << (wins ? "White" : "Black") << " wins" << endl;
    }
}
