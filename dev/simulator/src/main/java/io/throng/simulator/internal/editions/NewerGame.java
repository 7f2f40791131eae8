package io.throng.simulator.internal.editions;

import io.throng.model.Fallback;
import io.throng.model.Limit;
import java.util.List;

/** The version after the server's. It has more of everything, but its lowest rank is higher. */
public final class NewerGame {
    public enum Hat {
        CAP,
        VISOR,
        HELMET,
        CROWN,
        NONE,
        @Fallback
        UNKNOWN
    }

    public enum Mood {
        GRIM,
        SLY,
        GLAD,
        CALM
    }

    public record Outfit(
            @Limit(4) List<Hat> spares,
            Hat badge,
            @Limit(14) String slogan,
            Hat hat) {
        @Fallback
        static final Outfit PLAIN = new Outfit(List.of(), Hat.VISOR, "new", Hat.CAP);
    }

    public record Order(int serial, int breaks, Outfit outfit) {}

    private NewerGame() {}

    static Edition edition(String version) {
        var hat = new Form.Constants(List.of(Hat.values()), Hat.UNKNOWN);
        var outfit = new RecordForm(Outfit.PLAIN, new Form.ListOf(hat, 4), hat, new Form.Text(14), hat);
        return new Edition(
                version,
                hat,
                new Form.Constants(List.of(Mood.values()), null),
                new Form.Range(-5, 160),
                new Form.Text(20),
                6,
                outfit,
                Edition.orderOf(new Order(0, 0, Outfit.PLAIN), outfit));
    }
}
