# `-MOnlyModules=A,B::C` lets a program load only these modules, as on a site that has no others.
# What they load in turn differs between builds of Perl, so that is let through.
package OnlyModules;

sub import {
    my (undef, @names) = @_;
    my %allowed = map { (s{::}{/}gr . '.pm' => 1) } @names;
    unshift @INC, sub {
        my (undef, $file) = @_;
        return if $allowed{$file};
        for (my $depth = 0; my @frame = caller $depth; $depth++) {
            return if $frame[1] =~ /\.pm\z/;
        }
        my (undef, $program, $line) = caller;
        die "Can't locate $file in \@INC (the site lacks it) at $program line $line.\n";
    };
}

1;
