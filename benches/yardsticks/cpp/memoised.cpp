// Yardsticks: the memoised recursion that a contestant would write. Each prints who wins.
//
//   g++ -O2 -o memoised memoised.cpp
//   ./memoised JOB N          no_rays.rs gives the rule and the position of each job
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;

int n;
unordered_map<string, bool> known;
// By a mask of what is left: 0 if it is not known, and otherwise 1 for a win and -1 for a loss.
vector<signed char> table;

bool noted(int mask, bool wins) {
    table[mask] = wins ? 1 : -1;
    return wins;
}

bool flip(string &row) {
    if (auto found = known.find(row); found != known.end()) return found->second;
    bool wins = false;
    for (size_t i = 0; i + 1 < row.size() && !wins; i++)
        if (row[i] == '+' && row[i + 1] == '+') {
            row[i] = row[i + 1] = '-';
            wins = !flip(row);
            row[i] = row[i + 1] = '+';
        }
    return known[row] = wins;
}

bool total(int left, int needed) {
    if (table[left]) return table[left] > 0;
    bool wins = false;
    for (int i = n - 1; i >= 0 && !wins; i--)
        if (left >> i & 1) wins = i + 1 >= needed || !total(left ^ 1 << i, needed - i - 1);
    return noted(left, wins);
}

int item(int i) { return (i * i * 7919 + i * 104729 + 13) % 65521 + 1; }

bool erase_one(int left, int sum) {
    if (sum == 0) return true;
    if (table[left]) return table[left] > 0;
    bool wins = false;
    for (int i = 0; i < n && !wins; i++)
        if (left >> i & 1) wins = !erase_one(left ^ 1 << i, sum ^ item(i));
    return noted(left, wins);
}

vector<int> lines_of_hexagon() {
    map<pair<int, int>, int> cells;
    for (int r = -2, next = 0; r <= 2; r++)
        for (int q = -2; q <= 2; q++)
            if (abs(q + r) <= 2) cells[{q, r}] = next++;
    vector<int> lines;
    for (auto [start, _] : cells)
        for (auto [dq, dr] : {pair{1, 0}, {0, 1}, {-1, 1}})
            for (int q = start.first, r = start.second, line = 0; cells.count({q, r}); q += dq, r += dr)
                lines.push_back(line |= 1 << cells[{q, r}]);
    return lines;
}

bool hexagon(int left, const vector<int> &lines) {
    if (table[left]) return table[left] > 0;
    auto leaves_loss = [&](int line) { return (left & line) == line && !hexagon(left ^ line, lines); };
    return noted(left, any_of(lines.begin(), lines.end(), leaves_loss));
}

bool misere_kayles(string heaps) {
    heaps.erase(remove(heaps.begin(), heaps.end(), 0), heaps.end());
    sort(heaps.rbegin(), heaps.rend());
    if (heaps.empty()) return true;
    if (auto found = known.find(heaps); found != known.end()) return found->second;
    for (size_t i = 0; i < heaps.size(); i++)
        for (int take = 1; take <= 2; take++)
            for (int part = 0; 2 * part <= heaps[i] - take; part++) {
                string next = heaps + char(heaps[i] - take - part);
                next[i] = part;
                if (!misere_kayles(next)) return known[heaps] = true;
            }
    return known[heaps] = false;
}

// The heaps are in falling order.
map<vector<int>, bool> known_lists;
bool candy(const vector<int> &heaps) {
    if (heaps[0] == 0) return true;
    if (auto found = known_lists.find(heaps); found != known_lists.end()) return found->second;
    vector<int> without_largest(heaps.begin() + 1, heaps.end()), one_from_each = heaps;
    without_largest.push_back(0);
    for (int &heap : one_from_each) heap -= heap > 0;
    return known_lists[heaps] = !candy(without_largest) || !candy(one_from_each);
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    const string job = argv[1];
    n = atoi(argv[2]);
    auto all_left = [] {
        table.resize(1 << n);
        return (1 << n) - 1;
    };
    bool wins;
    if (job == "flip") {
        string row(n, '+');
        wins = flip(row);
    } else if (job == "total") {
        wins = total(all_left(), n * (n + 1) * 3 / 8);
    } else if (job == "xor") {
        int sum = 0;
        for (int i = 0; i < n; i++) sum ^= item(i);
        wins = erase_one(all_left(), sum);
    } else if (job == "hexagon") {
        wins = hexagon(all_left(), lines_of_hexagon());
    } else if (job == "kayles") {
        wins = misere_kayles(string(1, n));
    } else if (job == "candy") {
        vector<int> heaps;
        for (int i = n; i > 0; i--) heaps.push_back(3 * i);
        wins = candy(heaps);
    } else {
        return 2;
    }
    puts(wins ? "win" : "loss");
}
