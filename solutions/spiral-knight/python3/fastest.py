T={}
def g(n):
 m=int(n**.5);d=n-m*m;x,y=(min(m,d),min(m,2*m-d))[::1-m%2*2];T[n]=l=sorted((m:=max(a,b))*-~m+(a-b)*(-1)**m for i in(-2,-1,1,2)for j in(2,-2)if(a:=x+i)|(b:=y+j//i)>=0);return l
def f(n):
 v={n}
 while 1:
  for k in T[n]if n in T else g(n):
   if k not in v:v.add(n:=k);break
  else:return n