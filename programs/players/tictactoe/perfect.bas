10 'Minimax: never loses GAME=TICTACTOE
20 'E squares are empty, C is to move, P tops the stack
30 E=N:C=1:P=10:H=-99
40 FOR I=64 TO 63+N
50 S=[I]:A=-99:Z=99:GSB @TRY
60 PRINT S,V
70 IF V>H H=V:M=S
80 NEXT:END
100 @TRY:'V=what playing S is worth to C
110 [S]=C:R=S/3*3:X=S%3:W=C*3
120 'An early win is worth more
130 IF [R]+[R+1]+[R+2]=W OR [X]+[X+3]+[X+6]=W OR [0]+[4]+[8]=W OR [2]+[4]+[6]=W V=E:GOTO 250
140 IF E=1 V=0:GOTO 250
150 'Try each reply T. Z is the worst outcome so far
160 E=E-1:C=-C:T=0
170 IF [T] GOTO 230
180 LET [P],S,T,A,Z:P=P+4
190 S=T:V=A:A=-Z:Z=-V:GSB @TRY
200 P=P-4:S=[P]:T=[P+1]:A=[P+2]:Z=[P+3]
210 IF -V<Z Z=-V
220 'C has A elsewhere: no need to go lower
230 T=T+1:IF T<9 AND Z>A GOTO 170
240 E=E+1:C=-C:V=Z
250 [S]=0:RTN
