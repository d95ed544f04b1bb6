def f(n):
 m=int(n**.5);d=n-m*m;x,y=(min(m,d),min(m,2*m-d))[::1-m%2*2];v={n}
 while l:=[(k,a,b)for i in(-2,-1,1,2)for j in(2,-2)if(a:=x+i)|(b:=y+j//i)>=0if(k:=(m:=max(a,b))*-~m+(a-b)*(-1)**m)not in v]:n,x,y=min(l);v|={n}
 return n