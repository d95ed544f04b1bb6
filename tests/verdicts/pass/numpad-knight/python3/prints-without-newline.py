def f(s,n):
 a=b=c=d=1
 for _ in range(n):a,b,c,d=b+c,2*a,2*a+d,2*c
 print(end=str([d,a,b,a,c,int(n<1),c,a,b,a][s]))