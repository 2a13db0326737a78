10 'The rule of 3moku GAME=TICTACTOE
20 'Lines through each square: row 1, column 2, diagonals 4 and 8
30 LET [10],7,3,11,3,15,3,11,3,7
40 H=0
50 FOR I=64 TO 63+N
60 S=[I]:L=[10+S]:E=0:F=0
70 A=S/3*3:D=1:GSB @COUNT
80 A=S%3:D=3:GSB @COUNT
90 IF L&4 A=0:D=4:GSB @COUNT
100 IF L&8 A=2:D=2:GSB @COUNT
110 V=L+20*E*E+10*F*F
120 PRINT S,V
130 IF V>H H=V:M=S
140 NEXT:END
200 @COUNT:'The line from A in steps of D
210 'E is the most of mine on a line, F of theirs
220 C=([A]>0)+([A+D]>0)+([A+D+D]>0):IF C>E E=C
230 C=([A]<0)+([A+D]<0)+([A+D+D]<0):IF C>F F=C
240 RTN
