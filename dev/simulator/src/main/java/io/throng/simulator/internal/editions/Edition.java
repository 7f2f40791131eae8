package io.throng.simulator.internal.editions;

/**
 * What one version of the game declares.
 *
 * @param mood has no fallback
 * @param maxElements the limit of its array and its map
 * @param order the argument and the answer of a request
 */
public record Edition(
        String version,
        Form.Constants hat,
        Form.Constants mood,
        Form.Range rank,
        Form.Text motto,
        int maxElements,
        RecordForm outfit,
        RecordForm order) {
    /** The component of an order that names the request. */
    public static final String SERIAL = "serial";

    /** The component of an order that is 1 if the handler is to throw. */
    public static final String BREAKS = "breaks";

    public static final Edition OLDER = OlderGame.edition("older");
    public static final Edition SERVERS = PresentGame.edition("present");
    public static final Edition NEWER = NewerGame.edition("newer");

    /** The server's version, except that its rank is a float, which no conversion can get over. */
    public static final Edition INCOMPATIBLE = PresentGame.edition("incompatible");

    public Form hats() {
        return new Form.ListOf(hat, maxElements);
    }

    public Form stock() {
        return new Form.Tally(hat, maxElements);
    }

    static RecordForm orderOf(Record blank, RecordForm outfit) {
        return new RecordForm(blank, new Form.Range(0, Integer.MAX_VALUE - 1), new Form.Range(0, 1), outfit);
    }
}
