// Yardsticks for rules with no rays. Each job is named after its file in rules, but for odd_divisors, which is
// examples/cf1370c.rules.
//
//   g++ -O2 -o invented invented.cpp
//   ./invented JOB N
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <numeric>
#include <string>
#include <vector>
using namespace std;

// How many heaps from 1 to N lose.
long odd_divisors(int top) {
    vector<char> wins(top + 1);
    for (int n = 2; n <= top; n++) {
        bool win = !wins[n - 1];
        for (int d = 1; d * d <= n && !win; d++)
            if (n % d == 0) win = (d > 1 && d % 2 && !wins[n / d]) || (n / d % 2 && !wins[d]);
        wins[n] = win;
    }
    return count(wins.begin() + 1, wins.end(), 0);
}

// The Grundy value of N heads.
long ruler(int bits) {
    vector<char> g(size_t(1) << bits);
    for (unsigned m = 0; m < g.size(); m++) {
        unsigned long seen = 0;
        for (int i = 0; i < bits; i++)
            if (m >> i & 1)
                for (int run = 1; run <= i + 1; run++) seen |= 1ul << g[m ^ (((1u << run) - 1) << (i + 1 - run))];
        g[m] = __builtin_ctzl(~seen);
    }
    return g.back();
}

// How many (x, y) to N lose.
long common(int top) {
    vector<vector<char>> wins(top + 1, vector<char>(top + 1));
    long losses = 0;
    for (int x = 0; x <= top; x++)
        for (int y = 0; y <= top; y++) {
            const int d = gcd(x, y);
            wins[x][y] = (x > 0 && !wins[x - d][y]) || (y > 0 && !wins[x][y - d]) ||
                         (0 < y && y <= x && !wins[x % y][y]) || (0 < x && x <= y && !wins[x][y % x]);
            losses += !wins[x][y];
        }
    return losses;
}

// How many heaps to N lose.
long marks(int top) {
    vector<char> wins(top + 1);
    for (int n = 1; n <= top; n++)
        wins[n] = !wins[n - __builtin_popcount(n)] || !wins[n - int(sqrt(n))] || !wins[n - (n + 2) / 3];
    return count(wins.begin(), wins.end(), 0);
}

// The Grundy value of N.
long three_piles(int top) {
    vector<int> g(top + 1), seen(1 << 16, -1);
    for (int n = 0; n <= top; n++) {
        for (int a = 1; a < n; a++)
            for (int b = a + 1; b < n - a - b; b++) seen[g[a] ^ g[b] ^ g[n - a - b]] = n;
        while (seen[g[n]] == n) g[n]++;
    }
    return g[top];
}

vector<unsigned> dominoes;
vector<signed char> cram_known;
bool cram_wins(unsigned free) {
    if (cram_known[free] >= 0) return cram_known[free];
    for (unsigned domino : dominoes)
        if ((free & domino) == domino && !cram_wins(free - domino)) return cram_known[free] = 1;
    return cram_known[free] = 0;
}

// The number of winning moves on a board of 4 by N.
long cram(int columns) {
    const int cells = 4 * columns;
    for (int i = 0; i < cells; i++) {
        if (i % columns < columns - 1) dominoes.push_back(3u << i);
        if (i + columns < cells) dominoes.push_back((1u + (1u << columns)) << i);
    }
    cram_known.assign(size_t(1) << cells, -1);
    const unsigned all = cram_known.size() - 1;
    return count_if(dominoes.begin(), dominoes.end(), [&](unsigned domino) { return !cram_wins(all - domino); });
}

int mex(const vector<int> &values) {
    int value = 0;
    while (count(values.begin(), values.end(), value)) value++;
    return value;
}

map<vector<int>, int> known;
int merging_value(const vector<int> &row) {
    if (auto found = known.find(row); found != known.end()) return found->second;
    vector<int> options;
    for (size_t i = 0; i + 1 < row.size(); i++)
        if ((row[i] + row[i + 1]) % 3 != 0) {
            vector<int> next = row;
            next[i] += next[i + 1];
            next.erase(next.begin() + i + 1);
            options.push_back(merging_value(next));
        }
    return known[row] = mex(options);
}

// The Grundy value of the row of i * i % 11 + 1, for i from 1 to N.
long merging(int length) {
    vector<int> row;
    for (int i = 1; i <= length; i++) row.push_back(i * i % 11 + 1);
    return merging_value(row);
}

int two_at_once_value(vector<int> heaps) {
    sort(heaps.begin(), heaps.end());
    if (auto found = known.find(heaps); found != known.end()) return found->second;
    vector<int> options;
    for (size_t i = 0; i < heaps.size(); i++) {
        if (heaps[i] == 0) continue;
        vector<int> next = heaps;
        next[i] /= 2;
        if (heaps[i] % 2 == 0) options.push_back(two_at_once_value(next));
        for (size_t j = i + 1; j < heaps.size(); j++) {
            next = heaps;
            next[i]--, next[j]--;
            options.push_back(two_at_once_value(next));
        }
    }
    return known[heaps] = mex(options);
}

// The Grundy value of seven heaps: N, N - 1 and so on.
long two_at_once(int top) {
    return two_at_once_value({top, top - 1, top - 2, top - 3, top - 4, top - 5, top - 6});
}

// The first player's lead with N lots.
long auction(int bits) {
    vector<int> lead(size_t(1) << bits);
    for (unsigned m = 1; m < lead.size(); m++) {
        const int left = __builtin_popcount(m);
        lead[m] = -1000000;
        for (int i = 0; i < bits; i++)
            if (m >> i & 1) lead[m] = max(lead[m], (i * i + 7) * left % 101 - lead[m - (1u << i)]);
    }
    return lead.back();
}

// How many heaps to N lose.
long no_echo(int top) {
    vector<char> wins((top + 1) * 41L);
    long losses = 0;
    for (int n = 0; n <= top; n++) {
        for (int last = 1; last <= 40; last++) {
            bool win = false;
            for (int k = 1; k <= min(n, 40) && !win; k++) win = (n - k) % (last + 1) != 0 && !wins[(n - k) * 41L + k];
            wins[n * 41L + last] = win;
        }
        losses += !wins[n * 41L + 1];
    }
    return losses;
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    const pair<string, long (*)(int)> jobs[] = {
        {"odd_divisors", odd_divisors}, {"ruler", ruler},     {"common", common},   {"marks", marks},
        {"three_piles", three_piles},   {"cram", cram},       {"merging", merging}, {"two_at_once", two_at_once},
        {"auction", auction},           {"no_echo", no_echo},
    };
    for (const auto &[name, job] : jobs)
        if (name == argv[1]) return printf("%ld\n", job(atoi(argv[2]))) < 0;
    return 2;
}
