// Plays the vectors into samact_core, checks its output spikes, and writes dump.vcd.
//
//   $ iverilog -g2012 -o sim *.v && vvp sim
//   $ verilator --binary --trace --top-module tb *.v && obj_dir/Vtb
//
// The spikes can be right while the state is wrong: synaptick hw compare checks every register.
`timescale 1ns / 1ns

module tb;
  `include "params.vh"

  reg [LINES-1:0] inputs [0:STEPS-1];
  reg [OUTPUTS-1:0] teachers [0:STEPS-1];
  reg [OUTPUTS-1:0] outputs [0:STEPS-1];
  reg [15:0] rates [0:STEPS-1];
  reg learning [0:STEPS-1];
  reg [191:0] writes [0:WRITES-1];

  initial begin
    $readmemh("input.hex", inputs);
    $readmemh("teacher.hex", teachers);
    $readmemh("output.hex", outputs);
    $readmemh("rates.hex", rates);
    $readmemh("learn.hex", learning);
    $readmemh("writes.hex", writes);
    if (!$test$plusargs("nodump")) begin
      $dumpfile("dump.vcd");
      $dumpvars(0, tb);
    end
  end

  reg clk = 0;
  always #5 clk <= !clk;

  reg rst_n = 0, start = 0, first = 0, learn = 0, write = 0, write_theta = 0;
  reg [7:0] eta = 0, iota = 0, write_layer = 0;
  reg [LINES-1:0] in = 0;
  reg [OUTPUTS-1:0] teacher = 0;
  reg [31:0] write_address = 0;
  reg [DATA_BITS-1:0] write_data = 0;
  wire [OUTPUTS-1:0] out;
  wire done;

  samact_core core (.*);

  // Before a directed sample, runs of weights or thresholds are given one value.
  integer step = 0, run = 0, offset = 0, wrong = 0;
  reg busy = 0;
  wire [31:0] run_step, run_layer, run_theta, run_address, run_length, run_value;
  assign {run_value, run_length, run_address, run_theta, run_layer, run_step} = writes[run];

  always @(posedge clk) begin
    {rst_n, start, write} <= 3'b100;
    if (!rst_n) begin
      busy <= 0;
    end else if (done) begin
      if (out !== outputs[step]) begin
        if (wrong == 0) $display("step %0d: the output spikes are %b, and should be %b", step, out, outputs[step]);
        wrong <= wrong + 1;
      end
      step <= step + 1;
      busy <= 0;
    end else if (busy) begin
      // the core is at work
    end else if (step == STEPS) begin
      if (wrong == 0) $display("PASS: the output spikes of all %0d steps are right", STEPS);
      else $display("FAIL: the output spikes of %0d of %0d steps are wrong", wrong, STEPS);
      $finish;
    end else if (run_step == step) begin
      {write, write_layer, write_theta} <= {1'b1, run_layer[7:0], run_theta[0]};
      write_address <= run_address + offset;
      write_data <= run_value[DATA_BITS-1:0];
      offset <= offset + 1 == run_length ? 0 : offset + 1;
      if (offset + 1 == run_length) run <= run + 1;
    end else begin
      {start, busy, first} <= {2'b11, step % TICKS == 0};
      {iota, eta} <= rates[step];
      learn <= learning[step];
      in <= inputs[step];
      teacher <= teachers[step];
    end
  end
endmodule
