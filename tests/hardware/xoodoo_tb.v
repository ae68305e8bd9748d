// Runs the design on the bytes 00 01 ... 2f, dumps every signal, and compares each round with expected.mem.
module tb;
  parameter WEST_ROTATION = 11;

  reg clk = 0;
  reg load = 0;
  reg [383:0] block;
  wire [383:0] state;
  wire done;
  reg [383:0] expected[0:11];
  integer i;

  xoodoo #(WEST_ROTATION) dut (clk, load, block, state, done);

  always #5 clk = !clk;

  initial begin
    $dumpfile("xoodoo.vcd");
    $dumpvars;
    $readmemh("expected.mem", expected);
    repeat (2) @(negedge clk);
    for (i = 0; i < 48; i = i + 1) block[8*i+:8] = i;
    load = 1;
    @(negedge clk) load = 0;
    for (i = 0; i < 12; i = i + 1)
      @(negedge clk) $display("round %0d %s %h", i + 1, state === expected[i] ? "right" : "wrong", state);
    repeat (3) @(negedge clk);
    $finish;
  end
endmodule
