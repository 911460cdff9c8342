<template>
  <button style="width: 40px; height: 40px"><i class="fa fa-search"></i></button>
</template>
