# Every shell runs the same way.
def number(x,y):m=max(x,y);return m*m+m+x-y
def f(n):
 m=int(n**.5);d=n-m*m;x,y=min(m,d),min(m,2*m-d)
 v={n}
 while 1:
  l=[(number(x+i,y+j),x+i,y+j)for i in(-2,-1,1,2)for j in(2//i,-2//i)if x+i>=0<=y+j]
  l=[t for t in l if t[0]not in v]
  if not l:return n
  n,x,y=min(l);v.add(n)