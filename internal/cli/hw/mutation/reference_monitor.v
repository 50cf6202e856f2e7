// Prints the reference core's registers as each step ends, and stops a simulation that hangs.
module monitor;
  `include "params.vh"
  integer k;
  always @(posedge tb.clk) if (tb.done && tb.rst_n) begin
    $write("= %h %h %h", tb.core.l1.X, tb.core.l1.T, tb.core.l2.X);
    for (k = 0; k < LINES; k = k + 1) $write(" %h", tb.core.l1.history[k]);
    for (k = 0; k < LINES*L1_NEURONS; k = k + 1) $write(" %h", tb.core.l1.weight[k]);
    for (k = 0; k < L1_NEURONS*OUTPUTS; k = k + 1) $write(" %h", tb.core.l2.weight[k]);
    for (k = 0; k < L1_NEURONS; k = k + 1)
      $write(" %h", {tb.core.l1.potential[k], tb.core.l1.residue[k], tb.core.l1.threshold[k], tb.core.l2.history[k]});
    for (k = 0; k < OUTPUTS; k = k + 1) $write(" %h", {tb.core.l2.potential[k], tb.core.l2.residue[k], tb.core.l2.threshold[k]});
    $display;
  end
  initial #(2500 * STEPS) $finish;
endmodule
