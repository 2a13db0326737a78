10 'Corners good, their neighbours bad, quiet moves early and big ones late
20 C=100:'CORNER what a corner is worth
30 X=-50:'NEXT what a square next to one is worth
40 T=30:'SWITCH the last move that counts neighbours, not flips
50 'The move number is discs less 3. Only discs are odd
60 D=-3:FOR S=0 TO 63:D=D+([S]&1):NEXT
70 H=-32767
80 FOR I=64 TO 63+N
90 S=[I]:GSB @AROUND
100 IF D<=T V=A ELSE V=PEEK(#700+S)
110 IF PEEK(#780+S)=2 V=V+C ELSE IF B V=V+X
120 PRINT S,V
130 IF V>=H H=V:M=S:'The last wins a tie
140 NEXT:END
200 @AROUND:'A discs and B corners touch S
210 A=0:B=0
220 FOR R=S/8-(S>7) TO S/8+(S<56)
230 FOR Q=R*8+S%8-(S%8>0) TO R*8+S%8+(S%8<7)
240 A=A+([Q]&1):B=B+(PEEK(#780+Q)=2)
250 NEXT:NEXT:RTN
