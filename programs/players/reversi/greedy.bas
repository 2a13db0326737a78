10 'The move that flips most, the first on a tie
20 H=0:'Highest so far
30 FOR I=64 TO 63+N
40 S=[I]:V=PEEK(#700+S):'The flips of square S
50 PRINT S,V:'Report its score
60 IF V>H H=V:M=S
70 NEXT
