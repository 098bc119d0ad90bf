package Species;
use strict;

# The species of a situation, in order. One that is absent is undef.
sub read_all {
    my ($json) = @_;
    $json =~ s/[\s"]//g;
    my @species;
    while ($json =~ /false|food,(\d)\S+?(\d)\S+?(\d)\],\[traits,\[(.*?)\]/g) {
        my %fields = (food => $1, body => $2, population => $3, traits => ",$4,");
        push @species, defined $1 ? bless(\%fields) : undef;
    }
    return @species;
}

sub has { my ($self, $trait) = @_; return index($self->{traits}, ",$trait,") >= 0 }

sub attackable {
    my ($self, $attacker, $left, $right) = @_;
    my $warned = grep { $_ && $_->has('warning-call') } $left, $right;
    my $force = $attacker->{body};
    $force += $attacker->{population} if $attacker->has('pack-hunting');

    return 0 unless $attacker->has('carnivore');
    return 0 if $warned && !$attacker->has('ambush');
    return 0 if $self->has('burrowing') && $self->{food} == $self->{population};
    return 0 if $self->has('climbing') && !$attacker->has('climbing');
    return 0 if $self->has('hard-shell') && $force - $self->{body} < 4;
    return 0 if $self->has('herding') && $attacker->{population} <= $self->{population};
    return 0 if $self->has('symbiosis') && $right && $right->{body} > $self->{body};
    return 1;
}

1;
