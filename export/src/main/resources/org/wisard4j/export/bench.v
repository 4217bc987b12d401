    reg clk = 0, rst = 1, in_valid = 0;
    reg [ROW_BITS-1:0] row = 0;
    wire out_valid;
    wire [CLASS_BITS-1:0] out_class;
    wisard_top top (
        .clk(clk), .rst(rst), .in_valid(in_valid), .row(row), .out_valid(out_valid), .out_class(out_class)
    );

    reg [CLASS_BITS-1:0] answers [0:ROWS-1];
    reg [LATENCY-1:0] due = 0;
    integer sent = 0, seen = 0, wrong = 0, mistimed = 0;

    // One clock, after which an answer must be there exactly if a row went in LATENCY clocks ago.
    task tick;
        begin
            #1 clk = 1;
            #1 clk = 0;
            due = due << 1 | in_valid;
            if (out_valid !== due[LATENCY-1]) mistimed = mistimed + 1;
            if (out_valid === 1'b1) begin
                if (out_class !== answers[seen]) begin
                    wrong = wrong + 1;
                    if (wrong <= 10) $display("row %0d: class %0d, not %0d", seen + 1, out_class, answers[seen]);
                end
                seen = seen + 1;
            end
        end
    endtask

    // Rows follow one another on every clock, with a pause now and then to try the valid signals.
    task send(input [CLASS_BITS-1:0] answer, input [ROW_BITS-1:0] values);
        begin
            answers[sent] = answer;
            sent = sent + 1;
            row = values;
            in_valid = 1;
            tick;
            in_valid = 0;
            if (sent % 7 == 0) tick;
        end
    endtask

    task report;
        begin
            repeat (LATENCY) tick;
            $display("%0d of %0d answers are the library's; %0d valid signals were wrong", seen - wrong, ROWS, mistimed);
            if (seen == ROWS && wrong == 0 && mistimed == 0) $display("PASS");
            else $display("FAIL");
        end
    endtask

    initial begin
        tick;
        rst = 0;
