#include <bits/stdc++.h>
using namespace std;
int dp[3][3], n = 1;
bitset<70> bits[2];
int main() {
    int local[2][2] = {{1, 2}, {3, 4}};
    vector<vector<int>> grid(3, vector<int>(3));
    vector<bool> flags(70);
    string text = "abc";
    int *block = new int[3]();
    dp[n][n] = 0;                                           // accesses write dp[1][1]
    dp[0][0] = dp[0][1];                                    // accesses read dp[0][1], write dp[0][0]
    dp[2][2] = min(dp[n][2], max(dp[2][n], dp[n][n])) + 1;  // accesses read dp[1][1], read dp[1][2], read dp[2][1], write dp[2][2]
    local[0][1] = local[1][0] + local[n][n];                // accesses read local[1][0], read local[1][1], write local[0][1]
    grid[n][n] = grid[0][n] + grid[n][0];                   // accesses read grid[0][1], read grid[1][0], write grid[1][1]
    grid[2][2] = max({grid[0][0], grid[0][2]});             // accesses read grid[0][0], read grid[0][2], write grid[2][2]
    flags[65] = true;                                       // accesses write flags[65]
    flags[3] = flags[4];                                    // accesses read flags[4], write flags[3]
    bits[1][66] = bits[0].test(2);                          // accesses read bits[0][2], write bits[1][66]
    bits[0].set(9);                                         // accesses write bits[0][9]
    text[1] = text[2];                                      // accesses read text[2], write text[1]
    block[2] += 1;                                          // accesses read block[2], write block[2]
    sscanf("5", "%d", &dp[0][2]);                           // accesses write dp[0][2]
    memset(dp[1], 0, sizeof dp[1]);                         // accesses write dp[1][0], write dp[1][1], write dp[1][2]
    fprintf(stderr, "@ mark 1 1\n");                        // stderr 11
    n++;
    cerr << "@ mark 2 2" << endl;                           // stderr 22
    puts("0");
}
