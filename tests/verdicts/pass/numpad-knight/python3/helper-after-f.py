f=lambda s,n:sum(f(k,n-1)for k in m(s))if n else 1
m=lambda s:map(int,"46 68 79 48 039  017 26 13 24".split(" ")[s])