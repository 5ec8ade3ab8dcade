// Undefined behaviour: the comparison is not strict, so sort runs off the end for 40 equal meetings.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

struct Event {
    int time, change;
};

int main() {
    int n, busy = 0, best = 0;
    scanf("%d", &n);
    vector<Event> events;
    for (int i = 0, l, r; i < n; i++) {
        scanf("%d %d", &l, &r);
        events.push_back({l, 1});
        events.push_back({r, -1});
    }
    sort(events.begin(), events.end(), [](const Event& a, const Event& b) {
        return a.time != b.time ? a.time < b.time : a.change <= b.change;
    });
    for (Event event : events) best = max(best, busy += event.change);
    printf("%d\n", best);
}
