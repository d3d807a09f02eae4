// Yardsticks: the programs a contestant would write for two problems of counting, modulo 998244353.
//
//   g++ -O2 -o counts counts.cpp
//   ./counts abc212h N < sizes     the wins of Nim on 1 to N heaps, each of one of the sizes, all below 2^16
//   ./counts p7609 TOTAL CAP..     the wins of Nim whose heaps add up to TOTAL, each within its cap
#include <iostream>
#include <string>
#include <vector>
using namespace std;
using ll = long long;

const ll MOD = 998244353;

ll power(ll base, ll exponent) {
    ll result = 1;
    for (; exponent; exponent /= 2, base = base * base % MOD)
        if (exponent % 2) result = result * base % MOD;
    return result;
}

ll abc212h(ll heaps) {
    vector<ll> balance(1 << 16);
    for (int size; cin >> size;) balance[size] = 1;
    for (int half = 1; half < 1 << 16; half *= 2)
        for (int low = 0; low < 1 << 16; low++)
            if (!(low & half)) {
                const ll even = balance[low], odd = balance[low | half];
                balance[low] = (even + odd) % MOD;
                balance[low | half] = (even - odd + MOD) % MOD;
            }
    const auto series = [&](ll ratio) {
        if (ratio == 1) return heaps;
        return ratio * (power(ratio, heaps) + MOD - 1) % MOD * power(ratio + MOD - 1, MOD - 2) % MOD;
    };
    ll losses = 0;
    for (const ll ratio : balance) losses = (losses + series(ratio)) % MOD;
    return (series(balance[0]) + MOD - losses * power(1 << 16, MOD - 2) % MOD) % MOD;
}

// Lowest bits first. A state is the carry with the 1s of the column so far, and the heaps that are above their caps.
ll shares(ll total, const vector<ll>& caps, bool only_losses) {
    const int heaps = caps.size(), masks = 1 << heaps, sums = 2 * heaps + 1;
    vector<ll> ways(sums * masks);
    ways[0] = 1;
    for (int bit = 0; bit < 61; bit++) {
        const int wanted = total >> bit & 1;
        // An even column leaves the parity of the carry as it is.
        for (int state = 0; only_losses && state < sums * masks; state++)
            if (state / masks % 2 != wanted) ways[state] = 0;
        for (int heap = 0; heap < heaps; heap++) {
            vector<ll> next(ways.size());
            const int limit = caps[heap] >> bit & 1;
            for (int state = 0; state < (sums - 1) * masks; state++)
                for (int digit = 0; digit < 2 && ways[state]; digit++) {
                    const int kept = digit == limit ? state : (state & ~(1 << heap)) | digit << heap;
                    (next[kept + digit * masks] += ways[state]) %= MOD;
                }
            ways = next;
        }
        vector<ll> next(ways.size());
        for (int sum = wanted; sum < sums; sum += 2)
            for (int mask = 0; mask < masks; mask++) next[sum / 2 * masks + mask] = ways[sum * masks + mask];
        ways = next;
    }
    return ways[0];
}

int main(int argc, char** argv) {
    const string job = argc > 2 ? argv[1] : "";
    vector<ll> caps;
    for (int index = 3; index < argc; index++) caps.push_back(stoll(argv[index]));
    if (job == "abc212h") cout << abc212h(stoll(argv[2])) << '\n';
    else if (job == "p7609")
        cout << (shares(stoll(argv[2]), caps, false) + MOD - shares(stoll(argv[2]), caps, true)) % MOD << '\n';
    else return cerr << "unknown job: see the top of counts.cpp\n", 2;
}
