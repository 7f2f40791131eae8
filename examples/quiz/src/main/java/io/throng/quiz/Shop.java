package io.throng.quiz;

import static java.util.Objects.requireNonNull;

import io.throng.model.Component;
import io.throng.model.Reply;
import io.throng.model.ServerRequest;
import io.throng.quiz.Accounts.Account;
import io.throng.quiz.Outfit.Hat;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/** Sells a contestant an outfit, and answers once the database has recorded the sale. */
final class Shop extends Component {
    static final Map<Hat, Integer> PRICES =
            new EnumMap<>(Map.of(Hat.NONE, 0, Hat.CAP, 10, Hat.TOP_HAT, 30, Hat.CROWN, 100));

    record Receipt(boolean isSold, int price) {}

    final ServerRequest<Outfit, Receipt> buy =
            serverRequest("buy", Outfit.class, Receipt.class, this::onBuy).limit(2);

    private final Contestant customer;
    private final Accounts accounts;

    Shop(Contestant customer, Accounts accounts) {
        super(customer, "shop");
        this.customer = customer;
        this.accounts = accounts;
    }

    private void onBuy(Outfit outfit, Reply<Receipt> reply) {
        String id = customer.playerId();
        int price = requireNonNull(PRICES.get(outfit.hat()));
        customer.world()
                .offload(
                        Accounts.QUEUE,
                        () -> accounts.buy(id, outfit, price),
                        (Optional<Account> paid) -> {
                            paid.filter(unused -> customer.isAlive()).ifPresent(customer::apply);
                            reply.send(new Receipt(paid.isPresent(), price));
                        },
                        failure -> {
                            Accounts.logFailure(failure);
                            reply.refuse();
                        });
    }
}
