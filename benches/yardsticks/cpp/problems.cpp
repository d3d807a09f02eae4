// Yardsticks: the program a contestant would write for a game with no rays.
//
//   g++ -O2 -o problems problems.cpp
//   ./problems JOB N          no_rays.rs gives the rule of each job
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>
using namespace std;

// How many heaps to N lose. Each heap is pushed to its multiples, as a sieve does.
long divisors(int top) {
    vector<char> wins(top + 1);
    vector<vector<int>> proper(top + 1);
    for (int d = 1; d <= top; d++)
        for (int n = 2 * d; n <= top; n += d) proper[n].push_back(d);
    for (int n = 1; n <= top; n++)
        for (int d : proper[n])
            if (!wins[n - d]) {
                wins[n] = 1;
                break;
            }
    return count(wins.begin(), wins.end(), 0);
}

// The Grundy value of N.
long beans(int top) {
    vector<int> g(top + 1), seen(1 << 16, -1);
    for (int n = 0; n <= top; n++) {
        for (int a = 0; a < n; a++)
            for (int b = a; b < n; b++) seen[g[a] ^ g[b]] = n;
        while (seen[g[n]] == n) g[n]++;
    }
    return g[top];
}

// The Grundy value of an N by N sheet.
long paper(int top) {
    vector<vector<int>> g(top + 1, vector<int>(top + 1));
    vector<int> seen(4 * top + 4);
    for (int w = 0, stamp = 1; w <= top; w++)
        for (int h = 0; h <= top; h++, stamp++) {
            for (int k = 2; k <= w - 2; k++) seen[g[k][h] ^ g[w - k][h]] = stamp;
            for (int k = 2; k <= h - 2; k++) seen[g[w][k] ^ g[w][h - k]] = stamp;
            while (seen[g[w][h]] == stamp) g[w][h]++;
        }
    return g[top][top];
}

// The Grundy value of the exponents 1 to N.
long powers(int bits) {
    vector<unsigned> multiples(bits);
    for (int e = 1; e <= bits; e++)
        for (int multiple = e; multiple <= bits; multiple += e) multiples[e - 1] |= 1u << (multiple - 1);
    vector<char> g(size_t(1) << bits);
    for (unsigned m = 0; m < g.size(); m++) {
        unsigned long seen = 0;
        for (int i = 0; i < bits; i++)
            if (m >> i & 1) seen |= 1ul << g[m & ~multiples[i]];
        g[m] = __builtin_ctzl(~seen);
    }
    return g.back();
}

// How many (x, y) to N lose, where a win takes two winning moves, or moves that all win.
long vetoed(int top) {
    vector<vector<char>> wins(top + 1, vector<char>(top + 1));
    long losses = 0;
    for (int x = 0; x <= top; x++)
        for (int y = 0; y <= top; y++) {
            int moves = 0, winning = 0;
            for (int k = 1; k <= min(x, y % 11 + 2) && winning < 2; k++) moves++, winning += !wins[x - k][y];
            for (int k = 1; k <= y && k * k <= x + y && winning < 2; k++) moves++, winning += !wins[x][y - k];
            wins[x][y] = winning >= 2 || (moves > 0 && winning == moves);
            losses += !wins[x][y];
        }
    return losses;
}

// What it costs to find any number from 1 to N.
long guessing(int top) {
    vector<vector<int>> cost(top + 2, vector<int>(top + 2));
    for (int low = top; low >= 1; low--)
        for (int high = low + 1; high <= top; high++) {
            int best = 1 << 30;
            for (int g = low; g <= high; g++) best = min(best, g + max(cost[low][g - 1], cost[g + 1][high]));
            cost[low][high] = best;
        }
    return -cost[1][top];
}

// The first player's lead, where coin i of N, from 0, is worth i * i % 201 - 100.
long game_of_sum(int coins) {
    vector<int> sums(coins + 1);
    for (int i = 0; i < coins; i++) sums[i + 1] = sums[i] + i * i % 201 - 100;
    vector<vector<int>> lead(coins + 1, vector<int>(coins + 1));
    for (int l = coins - 1; l >= 0; l--)
        for (int r = l + 1; r <= coins; r++) {
            int best = -(1 << 30);
            for (int k = 1; k <= r - l; k++)
                best = max({best, sums[l + k] - sums[l] - lead[l + k][r], sums[r] - sums[r - k] - lead[l][r - k]});
            lead[l][r] = best;
        }
    return lead[0][coins];
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    const pair<string, long (*)(int)> jobs[] = {
        {"divisors", divisors}, {"beans", beans},   {"paper", paper},
        {"powers", powers},     {"vetoed", vetoed}, {"guessing", guessing},
        {"game_of_sum", game_of_sum},
    };
    for (const auto &[name, job] : jobs)
        if (name == argv[1]) return printf("%ld\n", job(atoi(argv[2]))) < 0;
    return 2;
}
