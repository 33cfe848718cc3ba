C     ONE JACOBI SWEEP ON THE CPU, AND THE LARGEST CHANGE THAT IT MADE.
      SUBROUTINE SWEEP(U, V, NX, NY, CHANGE)
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)
      DIMENSION U(NX, NY), V(NX, NY)
      CHANGE = 0
      DO 20 J = 2, NY - 1
        DO 10 I = 2, NX - 1
          V(I, J) = (U(I-1, J) + U(I+1, J) + U(I, J-1) + U(I, J+1)) / 4
          CHANGE = MAX(CHANGE, ABS(V(I, J) - U(I, J)))
   10   CONTINUE
   20 CONTINUE
      END
