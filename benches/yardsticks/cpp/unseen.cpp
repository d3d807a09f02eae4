// Yardsticks for rules that were written after nimlab was tuned. Each job is named after its file in rules/unseen.
//
//   g++ -O2 -o unseen unseen.cpp
//   ./unseen JOB N
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <numeric>
#include <queue>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;

// How many heaps to N lose.
long factors(int top) {
    vector<char> wins(top + 1), allowed(top + 1, 1);
    allowed[1] = 0;
    for (long p = 2; p * p <= top; p++)
        if (allowed[p])
            for (long m = p * p; m <= top; m += p) allowed[m] = 0;
    for (int root = 2; root * root <= top; root++) allowed[root * root] = 1;
    for (int n = 1; n <= top; n++) {
        bool win = n % 2 && !wins[n - 1];
        for (int d = 1; d * d <= n && !win; d++)
            if (n % d == 0) win = (allowed[d] && !wins[n / d]) || (allowed[n / d] && !wins[d]);
        wins[n] = win;
    }
    return count(wins.begin(), wins.end(), 0);
}

// How many heaps to N lose.
long dials(int top) {
    vector<char> wins(top + 1);
    for (int n = 1; n <= top; n++) {
        bool win = false;
        for (int place = 1; place <= n && !win; place *= 10) {
            const int digit = n / place % 10;
            if (digit == 0) win = !wins[n / place / 10];
            for (int k = 1; k <= digit && !win; k++) win = !wins[n - k * place];
        }
        wins[n] = win;
    }
    return count(wins.begin(), wins.end(), 0);
}

// The first player's lead with N piles.
long doubling(int piles) {
    vector<int> before(piles + 1);
    for (int i = 0; i < piles; i++) before[i + 1] = before[i] + i % 7 + 1;
    vector<vector<int>> lead(piles + 1, vector<int>(piles + 1));
    for (int i = piles - 1; i >= 0; i--)
        for (int m = 1; m <= max(i, 1); m++) {
            lead[i][m] = -1000000;
            for (int k = 1; k <= 2 * m && i + k <= piles; k++)
                lead[i][m] = max(lead[i][m], before[i + k] - before[i] - lead[i + k][max(m, k)]);
        }
    return lead[0][1];
}

unordered_map<string, bool> toads_known;
// The last letter says who moves.
bool toads_win(string &row) {
    if (auto found = toads_known.find(row); found != toads_known.end()) return found->second;
    const int length = row.size() - 1, step = row.back() == 'T' ? 1 : -1;
    const char own = row.back(), other = own == 'T' ? 'F' : 'T';
    bool win = false;
    for (int i = 0; i < length && !win; i++) {
        if (row[i] != own) continue;
        int to = i + step;
        if (to >= 0 && to < length && row[to] == other) to += step;
        if (to < 0 || to >= length || row[to] != '.') continue;
        swap(row[i], row[to]), row.back() = other;
        win = !toads_win(row);
        swap(row[i], row[to]), row.back() = own;
    }
    return toads_known[row] = win;
}

// Whether N toads, who move first, beat N frogs across 8 free cells.
long toads(int each) {
    string row = string(each, 'T') + string(8, '.') + string(each, 'F') + 'T';
    return toads_win(row);
}

unordered_map<unsigned long, int> welter_known;
int welter_value(unsigned long coins) {
    if (auto found = welter_known.find(coins); found != welter_known.end()) return found->second;
    unsigned long seen = 0;
    for (int from = 0; coins >> from; from++)
        if (coins >> from & 1)
            for (int to = 0; to < from; to++)
                if (!(coins >> to & 1)) seen |= 1ul << welter_value(coins ^ 1ul << from ^ 1ul << to);
    return welter_known[coins] = __builtin_ctzl(~seen);
}

// The Grundy value of coins on N, N - 1, N - 3, N - 6 and N - 10.
long welter(int top) {
    return welter_value(0b11010010001ul << (top - 10));
}

// The Grundy value of N.
long coprime_parts(int top) {
    vector<int> g(top + 1), seen(1 << 16, -1);
    for (int n = 0; n <= top; n++) {
        for (int a = 1; a <= n - a; a++)
            if (gcd(a, n) == 1) seen[g[a] ^ g[n - a]] = n;
        while (seen[g[n]] == n) g[n]++;
    }
    return g[top];
}

// The Grundy value of N.
long disjoint(int top) {
    vector<int> g(top + 1), seen(top + 2, -1);
    for (int n = 0; n <= top; n++) {
        for (int k = 1; k <= n; k++)
            if (__builtin_popcount(n & k) <= 1) seen[g[n - k]] = n;
        while (seen[g[n]] == n) g[n]++;
    }
    return g[top];
}

// How many sets of pegs lose on a ring of N.
long ring(int bits) {
    vector<char> wins(size_t(1) << bits);
    for (unsigned m = 1; m < wins.size(); m++)
        for (int i = 0; i < bits && !wins[m]; i++)
            if (m >> i & 1) wins[m] = !wins[m & ~(1u << i | 1u << (i + 1) % bits | 1u << (i + 5) % bits)];
    return count(wins.begin(), wins.end(), 0);
}

// How many (x, y, z) to N lose.
long rivals(int top) {
    const long side = top + 1;
    vector<char> wins(side * side * side);
    for (long x = 0, cell = 0; x < side; x++)
        for (long y = 0; y < side; y++)
            for (long z = 0; z < side; z++, cell++) {
                auto wins_by = [&](long heap, long stride, long a, long b) {
                    for (long k : {a, b, labs(a - b)})
                        if (0 < k && k <= heap && !wins[cell - k * stride]) return true;
                    return false;
                };
                wins[cell] = wins_by(x, side * side, y, z) || wins_by(y, side, x, z) || wins_by(z, 1, x, y);
            }
    return count(wins.begin(), wins.end(), 0);
}

// How many numbers below M lose.
long dial_up(int modulus) {
    vector<vector<int>> sources(modulus);
    vector<int> open(modulus, 3);
    vector<signed char> fate(modulus);
    queue<int> settled;
    for (long n = 0; n < modulus; n++) {
        if (n % 97 == 0) fate[n] = -1, settled.push(n);
        else
            for (long to : {n * n, 3 * n, n + 7}) sources[to % modulus].push_back(n);
    }
    for (; !settled.empty(); settled.pop())
        for (int from : sources[settled.front()]) {
            if (fate[from]) continue;
            if (fate[settled.front()] < 0) fate[from] = 1, settled.push(from);
            else if (--open[from] == 0) fate[from] = -1, settled.push(from);
        }
    return count(fate.begin(), fate.end(), -1);
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    const pair<string, long (*)(int)> jobs[] = {
        {"factors", factors},   {"dials", dials}, {"doubling", doubling},
        {"toads", toads},       {"welter", welter}, {"coprime_parts", coprime_parts},
        {"disjoint", disjoint}, {"ring", ring},   {"rivals", rivals},
        {"dial_up", dial_up},
    };
    for (const auto &[name, job] : jobs)
        if (name == argv[1]) return printf("%ld\n", job(atoi(argv[2]))) < 0;
    return 2;
}
