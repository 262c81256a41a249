package dev.havnperf.analyzer.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Clock;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class PrinterTest {
  @Test
  void columnsAlignByTheCellsThatATerminalGivesEachCharacter() {
    Table table = new Table().left("Model").right("Rows").row("注文", 7).row("cafe\u0301", 1200);

    assertThat(lines(80, table::print))
        .containsExactly("Model  Rows", "注文      7", "cafe\u0301   1200");
  }

  @Test
  void anOptionalColumnShowsOnlyWhereARowKnowsIt() {
    Table table = new Table().left("A", "B").optional().left("C").optional().row("a", null, "c");

    assertThat(lines(80, table::print)).containsExactly("A  C", "a  c");
  }

  @Test
  void proseWrapsOnATerminalButACommandInItStaysWhole() {
    Consumer<Printer> hint =
        out -> out.paragraph("To see more of it, run ", Style.ACCENT.of("havn-perf why x"));

    assertThat(lines(30, hint)).containsExactly("To see more of it, run", "havn-perf why x");
    assertThat(lines(Printer.UNLIMITED, hint)).hasSize(1);
  }

  @Test
  void textCannotForgeALineOrReverseOne() {
    assertThat(lines(80, out -> out.line("a\nb", (char) 0x202e, "c")))
        .containsExactly("a b\\u202ec");
  }

  @Test
  void noiseLooksFlatAndAJumpStandsOut() {
    assertThat(Charts.sparkline(List.of(100, 103, 98, 101))).isEqualTo("▄▄▄▄");
    assertThat(Charts.sparkline(List.of(100, 103, 98, 900))).isEqualTo("▂▂▂█");
    assertThat(Charts.sparkline(List.of(0, 0))).isEqualTo("▁▁");
  }

  private static List<String> lines(int columns, Consumer<Printer> printing) {
    StringWriter text = new StringWriter();
    printing.accept(new Printer(new PrintWriter(text), false, columns, Clock.systemUTC()));
    return text.toString().lines().toList();
  }
}
