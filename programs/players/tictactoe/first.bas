10 M=[64]:'The first empty square GAME=TICTACTOE
