# 1j**t is exact only while CPython computes it by repeated multiplication.
def g(n):t=int(n**.5)*2+1;d=n-t*t//4;return abs(d)-t+d*1j**t
D={g(k):k for k in range(10001)}
M=[w*1j**i for w in(3+1j,3-1j)for i in range(4)]
def f(n):
 v={n}
 while 1:
  z=g(n);l={D[z+w]for w in M if z+w in D}-v
  if not l:return n
  n=min(l);v.add(n)