/* heap_rules JOB SIZE: games on heaps, each by plain loops over an array of its positions. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int mex(char *seen, int most) {
    int least = (char *)memchr(seen, 0, most + 2) - seen;
    memset(seen, 0, most + 2);
    return least;
}

/* The lost positions of seven heaps in a ring, where a move takes from four neighbours. */
static long circular(int top) {
    long stride[11], all = 1, total = 0;
    for (int i = 0; i < 7; i++, all *= top + 1) stride[i] = all;
    memcpy(stride + 7, stride, 3 * sizeof *stride);
    char *lost = calloc(all, 1);
    for (long at = 0; at < all; at++) {
        int h[10], found = 0;
        for (int i = 0; i < 10; i++) h[i] = at / stride[i] % (top + 1);
        for (int i = 0; i < 7 && !found; i++) {
            const long *s = stride + i;
            for (int a = 0; a <= h[i] && !found; a++)
                for (int b = 0; b <= h[i + 1] && !found; b++)
                    for (int c = 0; c <= h[i + 2]; c++)
                        for (int d = 0; d <= h[i + 3]; d++) found |= lost[at - a * s[0] - b * s[1] - c * s[2] - d * s[3]];
        }
        lost[at] = !found;
        total += !found;
    }
    return total;
}

/* The Grundy number of Wythoff's game on two equal heaps. */
static long wythoff(int top) {
    int side = top + 1, *number = malloc(sizeof *number * side * side);
    char *seen = calloc(3 * side + 2, 1);
    for (int at = 0; at < side * side; at++) {
        int a = at / side, b = at % side;
        for (int k = 1; k <= a; k++) seen[number[at - k * side]] = 1;
        for (int k = 1; k <= b; k++) seen[number[at - k]] = 1;
        for (int k = 1; k <= a && k <= b; k++) seen[number[at - k * (side + 1)]] = 1;
        number[at] = mex(seen, 2 * (a + b) < 3 * side ? 2 * (a + b) : 3 * side);
    }
    return number[side * side - 1];
}

/* The Grundy number of three equal heaps, where a move takes from one, or equally from two. */
static long pairs(int top) {
    int side = top + 1, stride[3] = {1, side, side * side}, all = side * side * side, *number = malloc(sizeof *number * all);
    char *seen = calloc(6 * side + 2, 1);
    for (int at = 0; at < all; at++) {
        int h[3] = {at % side, at / side % side, at / side / side};
        for (int i = 0; i < 3; i++) {
            int j = (i + 1) % 3;
            for (int k = 1; k <= h[i]; k++) seen[number[at - k * stride[i]]] = 1;
            for (int k = 1; k <= h[i] && k <= h[j]; k++) seen[number[at - k * (stride[i] + stride[j])]] = 1;
        }
        number[at] = mex(seen, 6 * side);
    }
    return number[all - 1];
}

/* The Grundy number of a heap from which a square is taken. */
static long squares(int top) {
    int *number = malloc(sizeof *number * (top + 1));
    char *seen = calloc(top + 2, 1);
    for (int n = 0; n <= top; n++) {
        int k = 1;
        for (; k * k <= n; k++) seen[number[n - k * k]] = 1;
        number[n] = mex(seen, k);
    }
    return number[top];
}

int main(int argc, char **argv) {
    static const struct { const char *name; long (*run)(int); } jobs[] = {
        {"circular", circular}, {"wythoff", wythoff}, {"pairs", pairs}, {"squares", squares}};
    for (size_t job = 0; argc == 3 && job < sizeof jobs / sizeof *jobs; job++)
        if (!strcmp(argv[1], jobs[job].name)) return printf("%ld\n", jobs[job].run(atoi(argv[2]))) < 0;
    return 2;
}
