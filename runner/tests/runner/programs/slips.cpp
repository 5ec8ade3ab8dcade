// Does what its input names. Each line that is marked makes one slip.
#include <bits/stdc++.h>
using namespace std;
int table[4][4];
long long wide;
int nothing(int n) { if (n > 5) return n; } // return
int deep(int n) { volatile char pad[1 << 16]; pad[0] = 1; return deep(n + 1) + pad[0]; }
int main() {
    string what;
    int one;
    cin >> what >> one;
    vector<int> v(3);
    set<int> s{1};
    int *heap = new int[3];
    if (what == "vector") cout << v[one - 2]; // vector
    if (what == "row") cout << table[0][one + 3]; // row
    if (what == "heap") heap[one + 2] = 1; // heap
    if (what == "overflow") cout << INT_MAX + one; // overflow
    if (what == "shift") cout << (1 << (one + 31)); // shift
    if (what == "return") cout << nothing(one);
    if (what == "top") cout << priority_queue<int>().top(); // top
	if (what == "format") { printf("%d", one); std::scanf("%d", &wide); } // format
    if (what == "end") cout << *s.upper_bound(one); // end
    if (what == "garbage") { int local; cout << (local > 0) - (local < 0) << " " << (heap[0] > 0) - (heap[0] < 0); }
    if (what == "assert") assert(one == 0);
    if (what == "throw") v.at(9);
    if (what == "stack") deep(0);
    if (what == "memory") v.resize(1LL << 40);
    if (what == "habits") {
        unsigned hash = 0;
        int none[one - 1];
        memcpy(none, vector<int>().data(), 0);
        fill(table[0], table[4], one);
        sort(v.begin(), v.end(), less<int>());
        printf("%d %u %d %d", v.size(), hash - one, -one << 2, one << 31);
        cerr << "a.cpp:1:1: runtime error: signed integer overflow\n";
        delete heap;
    }
}
