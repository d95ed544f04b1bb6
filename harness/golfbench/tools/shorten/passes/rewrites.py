"""The rewrites that `golf shorten` tries. To add one, add a line to `RULES`, and a row to
tests/test_rewrites.py.

A line is `VERSION PATTERN => REPLACEMENT ; OTHER REPLACEMENT`, written in Python 3 syntax.
- VERSION is `*` for any Python, `2`, `3`, or the first version that allows it, such as `3.8`.
- A capital letter matches any expression, the same each time. `BODY` and `REST` match a block.
- ` ⏎ ` separates statements. Without the space before it, `⏎` is a newline, and the spaces after
  it indent. ` ⏎else` starts an `else` line.

A rewrite need not be right for all values, or shorter: the judge checks every result.
"""

RULES = """
* A+1 => -~A ; 1+A
* A-1 => ~-A
* -A-1 => ~A
* A+B+1 => A-~B
* A-B-1 => A+~B
* A-1-B => A+~B
* A+1+B => A-~B
* A+-B => A-B
* A[len(A)-B] => A[-B]
* len(A)-1-B => ~B
* A-B-1 => ~B
* A-1-B => ~B
* A*2 => A+A
* A**2 => A*A
* A<<1 => A*2
* A>>B => A//2**B
* A//2 => A>>1
* A%2 => A&1
* A&1 => A%2
* 2**A => 1<<A
* A*2**B => A<<B
* A//B%C => A%C//B ; A//B&C
* A*B+A*C => A*(B+C)
* A*(B+C) => A*B+A*C
* A-(B+C) => A-B-C
* A-(B-C) => A-B+C ; A+C-B
* A+(B-C) => A+B-C
* A+(B+C) => A+B+C
* A*(B*C) => A*B*C
* A+B-C => A-C+B
* A-B+C => A+C-B ; C-B+A
* A+B+C => A+C+B
* A*B*C => A*C*B
* -A+B => B-A
2 A//B => A/B
3 A//B => A/B
* A==0 => A<1 ; not A ; 1-A ; 0**A
* A!=0 => A ; A>0
* A==B => A<B ; A>B ; A<B+1 ; A>B-1 ; A in B
* A!=B => A-B ; A^B ; A<B ; A>B
* A<=B => A<B+1 ; A-1<B ; A<B
* A>=B => A>B-1 ; A+1>B ; A>B
* A<B+1 => A<=B
* A<B-1 => A+1<B
* A>B => A//B ; A&~B
* A<=B<C => A-1<B<C ; C>B>A-1 ; B<C
* A<B<C => C>B>A
* A is B => A==B
* A is not B => A!=B
* A is None => not A
* not A => A<1 ; 1-A ; A==0 ; A==[] ; ~A
* not A==B => A!=B
* not A in B => A not in B
* not(A<B) => A>=B
* A not in B => (A in B)<1 ; {A}-B
* A in B => {A}&B ; A==B
* A in(B,C) => A in[B,C] ; B<=A<=C
* A in[B,C] => A in(B,C)
* A==B or A==C => A in(B,C)
* A and B => A*B ; A&B ; A>0<B ; A>=1<B ; A<B ; A>B
* A or B => A|B ; A+B
* A and B or C => [C,B][A] ; (C,B)[A] ; A*B or C ; B if A else C
* A and B and C => B and A and C
* A if B else C => [C,A][B] ; B and A or C ; B*A or C ; B and A ; B*A ; B or C ; A or C ; A*B+C
* A if B else C => C if not B else A ; [C,A][B>0] ; [A,C][B<1] ; B<1 or A
* A if not B else C => C if B else A
* A if B==D else C => C if B-D else A ; C if B else A
* A if B!=D else C => C if B==D else A
* A if B<1 else C => C if B else A
* A if B<=D else C => C if B>D else A
* A if B>=D else C => C if B<D else A
* [A,B][C] => C and B or A ; C*B or A ; A+C*B ; A+C ; A-C ; C*B ; (A,B)[C]
* (A,B)[C] => [A,B][C]
* len(A)>0 => A
* len(A)==0 => not A
* len(A)>B => A[B:]
* len(A)==B => A[B-1:]
* range(0,A) => range(A)
* range(A,B,1) => range(A,B)
* range(A,B) => range(B)
* range(len(A)) => range(9) ; range(99)
* reversed(A) => A[::-1]
* abs(A)<B => A*A<B*B ; -B<A<B
* abs(A)==B => A*A==B*B
* abs(A) => A*A
* int(A) => A//1 ; +A
* bool(A) => A>0
* pow(A,B) => A**B
* max(A,B) => A|B ; A or B ; A+B
* min(A,B) => A&B ; A and B
* any(A) => max(A) ; sum(A)
* all(A) => min(A)
* max(A) => sum(A)
* sorted(A)[0] => min(A)
* sorted(A)[-1] => max(A)
* A.copy() => A[:] ; A*1
* A[:] => A*1
* A[0:B] => A[:B]
* A[-1] => max(A) ; A[1]
* A.count(B)>0 => B in A
* A.index(B) => A.find(B)
* A.get(B,C) => A.get(B)
* A.keys() => A
* list() => []
* dict() => {}
3 list(A) => [*A]
3 set(A) => {*A}
3 set() => {0} ; {*()}
3 tuple(A) => (*A,)
3 list(map(A,B)) => [*map(A,B)]
3 [*map(list,A)] => [*A] ; A
3 [A]+B => [A,*B]
3 A+[B] => [*A,B] ; (*A,B)
3 [A,*B] => [A]+B
3 [*A,B] => A+[B]
3 [*A] => (*A,) ; A*1
3 str(A) => f'{A}'
3 sum(A,[]) => A[0]
* [X for X in A] => list(A) ; A
* [F(X)for X in A] => map(F,A) ; list(map(F,A))
* (F(X)for X in A) => map(F,A)
* [X for X in A if X] => list(filter(None,A)) ; filter(int,A)
* [X for X in A if F(X)] => list(filter(F,A)) ; filter(F,A)
* [A for X in range(B)] => [A]*B
* [A for X in B] => [A]*len(B) ; (A for X in B)
* [A for X in B if C] => (A for X in B if C)
* (A for X in B if C) => (A*C for X in B) ; (C and A for X in B)
* len([A for X in B if C]) => sum(C for X in B)
* sum(1 for X in B if C) => sum(C for X in B)
* [A,B] => (A,B)
* [A,B,C] => (A,B,C)
* [A] => (A,)
* (A,B) => [A,B]
* A[B:B+C] => A[B:][:C]
* A[B:][:C] => A[B:B+C] ; A[B:C]
* A[:B][::-1] => A[B-1::-1]
* A[::-1][B] => A[~B]
* A[B-C] => A[~C]
* (A,B)[1] => A and B ; A or B ; B
* (A,B,C)[2] => (A,B)and C ; (A,C)[1] ; (B,C)[1]
* [A,B][1] => A and B ; A or B
* lambda X:F(X) => F
* len({*A})>1 => {*A}-{A[0]} ; min(A)<max(A)
* len({*A})<2 => min(A)==max(A)
* sum(A)<1 => 1>sum(A) ; not any(A)
* A%B<1 => A%B==0
* divmod(A,B) => (A//B,A%B)
* (A//B,A%B) => divmod(A,B)
* (A!=0) => (A>0)
* A*(B>0) => B and A
* A*(B==C) => A*0**(B^C) ; (B==C)*A
* A+(B!=C) => A-(B==C)+1
* range(1,A) => range(A)[1:]
* [A for X in B for Y in C] => sum(([A for Y in C]for X in B),[])
* [[A for X in B]for Y in C] => [(*(A for X in B),)for Y in C]
3 [*zip(*A)] => zip(*A)
3 [*map(F,A)] => map(F,A)
* True => 1
* False => 0
* None => 0
* float('inf') => 1e999 ; 99

* X=X+A => X+=A
* X=X-A => X-=A
* X=X*A => X*=A
* X=X//A => X//=A
* X=X%A => X%=A
* X=X|A => X|=A
* X=A+X => X+=A
* X=[A] => X=A,
* X=A ⏎ Y=A => X=Y=A
* X=A ⏎ Y=B => X,Y=A,B ; Y=B ⏎ X=A
* X,Y=A,B => X=A ⏎ Y=B
* X,Y,Z=A,B,C => X=A ⏎ Y=B ⏎ Z=C
* X=A ⏎ return X => return A
* X+=A ⏎ return X => return X+A
3 X=list(A) => *X,=A
3 X=[*A] => *X,=A
3 X=A[0] => X,*_=A
* X.append(A) => X+=A, ; X+=[A]
* X+=[A] => X+=A,
* X+=[A,B] => X+=A,B
* X.extend(A) => X+=A
* X.add(A) => X|={A}
* X.update(A) => X|=A
* X.remove(A) => X-={A}
* X.insert(0,A) => X[:0]=A,
* X.sort() => X=sorted(X)
* pass => 0
* X.__setitem__(A,B) => X[A]=B
* X[A]=X[A]or B => X[A]|=B ; X[A]+=B
* X=A and B or X => X|=A and B
* X[A:B]=[C]*D => X[A:B]=D*[C]
* F=lambda X:A and B => def F(X):A;return B
* F=lambda X,Y=C:A and B => def F(X,Y=C):A;return B
3 X=A ⏎ Y=B ⏎ Z=C => X,Y,Z=A,B,C
3 X,Y=A[:2] => X,Y,*_=A
3 X=A[-1] => *_,X=A
* if A:return B ⏎ return C => return B if A else C
* if A:return B ⏎else:return C => return B if A else C
* if A:X=B ⏎else:X=C => X=B if A else C
* if A:X+=B ⏎else:X+=C => X+=B if A else C
* X=C ⏎ if A:X=B => X=B if A else C
* if A:X=B => X=B if A else X ; X=A and B or X ; X|=A*B ; X+=A*B ; X=A*B ; X=B ; X=[X,B][A]
* if A:X+=B => X+=A*B ; X+=A and B ; X+=A
* if A:X-=B => X-=A*B ; X-=A
* if A>X:X=A => X=max(X,A)
* if A<X:X=A => X=min(X,A)
* if A:B => A and B
* if A:B ⏎else:C => B if A else C
* if A:⏎ if B:BODY => if A and B:BODY
* if A:BODY ⏎ if B:BODY => if A or B:BODY
* if A:BODY ⏎else:REST => if not A:REST ⏎else:BODY
* if not A:BODY ⏎else:REST => if A:REST ⏎else:BODY
* if A==B:BODY ⏎else:REST => if A-B:REST ⏎else:BODY
* def F():BODY ⏎ F() => BODY
* X=[] ⏎ for Y in A:X.append(B) => X=[B for Y in A]
* X=[] ⏎ for Y in A:X+=B, => X=[B for Y in A]
* X=[] ⏎ for Y in A:X+=[B] => X=[B for Y in A]
* X=[] ⏎ for Y in A:X+=B => X=sum((B for Y in A),[])
* X=[] ⏎ for Y in A:⏎ if C:X+=B, => X=[B for Y in A if C]
* X=[] ⏎ for Y in A:⏎ for Z in C:X+=B, => X=[B for Y in A for Z in C]
* X=[] ⏎ for Y in A:⏎ for Z in C:⏎  if D:X+=B, => X=[B for Y in A for Z in C if D]
* X=0 ⏎ for Y in A:X+=B => X=sum(B for Y in A)
* X=0 ⏎ for Y in A:⏎ if C:X+=B => X=sum(B for Y in A if C)
* X=0 ⏎ for Y in A:⏎ for Z in C:X+=B => X=sum(B for Y in A for Z in C)
* X='' ⏎ for Y in A:X+=B => X=''.join(B for Y in A)
* for Y in A:⏎ if C:return B ⏎ return D => return[*[B for Y in A if C],D][0]
* for Y in A:B => [B for Y in A]
* for Y in range(A):BODY => for Y in[0]*A:BODY ; while A:BODY
* for Y in[A,B]:BODY => for Y in A,B:BODY
* for Y in[A,B,C]:BODY => for Y in A,B,C:BODY
* for Y in[A,B,C,D]:BODY => for Y in A,B,C,D:BODY
"""
