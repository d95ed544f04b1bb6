def f(s,n):
 while 1:pass