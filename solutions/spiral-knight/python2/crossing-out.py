L=[min(m,i)+min(m,2*m-i)*1jfor m in range(101)for i in range(m-~m)[::1-m%2*2]]
def f(n):
 D=dict(zip(L,range(n+792)));l=n,
 while l:n=min(l);z=L[n];del D[z];l=[D[z+w]for i in-2,-1,1,2for w in i+2j/i,i-2j/i if z+w in D]
 return n