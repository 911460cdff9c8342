<script setup>
const what = 1 < 2 ? 'tax' : '';
</script>

<template>
  <main>
    <h1>Shop</h1>
    <p class="note">Prices include {{ what }}.</p>
    <button class="tool"><i class="fa fa-search"></i></button>
  </main>
</template>

<style scoped>
.tool { width: 40px; height: 40px; }
.note { color: #999; }
</style>
