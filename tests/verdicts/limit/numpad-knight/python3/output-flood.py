def f(s,n):
 while 1:print('x'*999)