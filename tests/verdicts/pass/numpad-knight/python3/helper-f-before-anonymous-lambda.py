f=lambda n,p:f(n-1,''.join("46 68 79 48 039  017 26 13 24".split(" ")[int(k)]for k in p))if n else p
lambda s,n:len(f(n,str(s)))