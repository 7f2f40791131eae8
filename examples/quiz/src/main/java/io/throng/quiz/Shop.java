package io.throng.quiz;

import static java.util.Objects.requireNonNull;

import io.throng.model.Component;
import io.throng.model.Reply;
import io.throng.model.ServerRequest;
import io.throng.quiz.Outfit.Hat;
import java.util.Map;

/** Sells a contestant an outfit, and answers once the database has recorded the sale. */
final class Shop extends Component {
    static final Map<Hat, Integer> PRICES = Map.of(Hat.NONE, 0, Hat.CAP, 10, Hat.TOP_HAT, 30, Hat.CROWN, 100);

    record Receipt(boolean isSold, int price) {}

    final ServerRequest<Outfit, Receipt> buy =
            serverRequest("buy", Outfit.class, Receipt.class, this::onBuy).limit(2);

    private final Contestant customer;

    Shop(Contestant customer) {
        super(customer, "shop");
        this.customer = customer;
    }

    private void onBuy(Outfit outfit, Reply<Receipt> reply) {
        Ledger ledger = customer.world().gameState(Show.class).ledger;
        if (ledger.hasRoom()) {
            ledger.sell(customer.playerId(), outfit, requireNonNull(PRICES.get(outfit.hat())), reply);
        } else {
            reply.refuse();
        }
    }
}
