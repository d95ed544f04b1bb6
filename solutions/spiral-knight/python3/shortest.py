r=range(5**6)
def f(n,L=[abs(d:=k-(m:=k**.5//1)*m-m)-2*m+(-1)**m*d*1jfor k in r]):
 for k in r:
  if 3<abs(L[k]-L[n])<4:*L,=L;L[n]=9;return f(k,L)
 return n