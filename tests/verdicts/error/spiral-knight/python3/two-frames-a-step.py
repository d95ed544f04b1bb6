# At two frames a step, only the longest paths outgrow the recursion limit.
def number(x,y):m=max(x,y);return m*m+m+(x-y)*(-1)**m
def move(l,v):return f(min(l),v)
def f(n,v=frozenset()):
 m=int(n**.5);d=n-m*m;x,y=(min(m,d),min(m,2*m-d))[::1-m%2*2]
 l={number(x+i,y+j)for i in(-2,-1,1,2)for j in(2//i,-2//i)if x+i>=0<=y+j}-v
 return move(l,v|{n})if l else n