def f(n,v={n:abs(d:=n-(m:=n**.5//1)*m-m)-2*m+(-1)**m*d*1jfor n in range(5**6)}):
 for k in v:
  if 3<abs(v[k]-v[n])<4:return f(k,v|{n:9})
 return n