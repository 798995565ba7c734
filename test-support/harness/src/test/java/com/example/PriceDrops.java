package com.example;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.function.FlatMapGroupsWithStateFunction;
import org.apache.spark.sql.streaming.GroupState;

/** Alerts when a product's price falls. Its fault: two quotes at one time are taken in the order they came in. */
public class PriceDrops implements FlatMapGroupsWithStateFunction<String, Quote, Quote, String> {
    @Override
    public Iterator<String> call(String product, Iterator<Quote> arrivals, GroupState<Quote> last) {
        List<Quote> quotes = new ArrayList<>();
        arrivals.forEachRemaining(quotes::add);
        quotes.sort(Comparator.comparing(Quote::getTime));
        List<String> alerts = new ArrayList<>();
        for (Quote quote : quotes) {
            if (last.exists() && quote.getPrice().compareTo(last.get().getPrice()) < 0) {
                alerts.add(product + " fell to " + quote.getPrice().intValue());
            }
            last.update(quote);
        }
        return alerts.iterator();
    }
}
