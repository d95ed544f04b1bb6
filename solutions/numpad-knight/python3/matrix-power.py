# Entry (i, j) of the n-th power of the adjacency matrix counts the paths of n
# moves from key i to key j, so the answer is the sum of row s. Squaring gets
# there in about log2(n) matrix products.

MOVES = ["46", "68", "79", "48", "039", "", "017", "26", "13", "24"]
ADJACENCY = [[int(str(key) in moves) for key in range(10)] for moves in MOVES]


def multiply(left, right):
    columns = list(zip(*right))
    return [[sum(a * b for a, b in zip(row, column)) for column in columns] for row in left]


def f(s, n):
    row = [[int(key == s) for key in range(10)]]  # Only row s is needed.
    power = ADJACENCY
    while n:
        if n % 2:
            row = multiply(row, power)
        n //= 2
        if n:
            power = multiply(power, power)
    return sum(row[0])