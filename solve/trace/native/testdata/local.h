int headerCallCount;

static int square(int side) {
    headerCallCount++;
    return side * side;
}
