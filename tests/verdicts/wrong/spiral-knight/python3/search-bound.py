# The search for the starting square gives up too soon.
def number(x,y):m=max(x,y);return m*m+m+(x-y)*(-1)**m
def f(n):
 for k in range(999):
  m=int(k**.5);d=k-m*m;x,y=(min(m,d),min(m,2*m-d))[::1-m%2*2]
  if k==n:break
 v={n}
 while 1:
  l=[(number(x+i,y+j),x+i,y+j)for i in(-2,-1,1,2)for j in(2//i,-2//i)if x+i>=0<=y+j]
  l=[t for t in l if t[0]not in v]
  if not l:return n
  n,x,y=min(l);v.add(n)