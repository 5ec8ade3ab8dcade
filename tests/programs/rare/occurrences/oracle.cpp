#include <cstdio>
#include <iostream>
#include <string>
using namespace std;

int main() {
    string s, p;
    cin >> s >> p;
    int found = 0;
    for (size_t i = 0; i + p.size() <= s.size(); i++) found += s.compare(i, p.size(), p) == 0;
    printf("%d\n", found);
}
