def count_parameters(sizes):
    total = 0
    for i in range(len(sizes) - 1):
        n_in, n_out = sizes[i : i + 2]
        total += (n_in + 1) * n_out
    return total


print(count_parameters([4, 16, 8, 3]))
