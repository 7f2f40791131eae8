package io.throng.simulator.internal.editions;

import io.throng.model.Fallback;
import io.throng.model.Limit;
import java.util.List;

/** The version before the server's. It has narrower limits, and a hat and a component that were later removed. */
public final class OlderGame {
    public enum Hat {
        @Fallback
        NONE,
        CAP,
        FEZ
    }

    public enum Mood {
        CALM,
        GLAD
    }

    public record Outfit(Hat hat, @Limit(10) String slogan, int size) {
        @Fallback
        static final Outfit PLAIN = new Outfit(Hat.CAP, "old", 42);
    }

    public record Order(int serial, int breaks, Outfit outfit) {}

    private OlderGame() {}

    static Edition edition(String version) {
        var hat = new Form.Constants(List.of(Hat.values()), Hat.NONE);
        var outfit = new RecordForm(Outfit.PLAIN, hat, new Form.Text(10), new Form.Range(0, Integer.MAX_VALUE - 1));
        return new Edition(
                version,
                hat,
                new Form.Constants(List.of(Mood.values()), null),
                new Form.Range(0, 100),
                new Form.Text(12),
                4,
                outfit,
                Edition.orderOf(new Order(0, 0, Outfit.PLAIN), outfit));
    }
}
